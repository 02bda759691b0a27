// The verbs' options, as the server declares them.

/** `null` leaves it to the verb. */
export type OptionValue = string | number | boolean | (string | number)[] | null;
export type Options = Record<string, OptionValue>;

export interface Declared {
  help: string;
  choices: string[];
  default: OptionValue;
}

/** By verb, and then by the option's name. */
export type Declarations = Record<string, Record<string, Declared>>;

export function declaredIn(all: Declarations, verb: string, name: string): Declared {
  const found = all[verb]?.[name];
  if (!found) throw new Error(`${verb} has no option ${name}.`);
  return found;
}
