"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Source = Annotated[
    str, Argument(metavar="SOURCE", help="A preset name, a recipe file or a share code.")
]
Outputs = Annotated[
    list[Path] | None,
    Option("--output", "-o", help="A file to write; its extension picks the format. Repeatable."),
]
Seed = Annotated[str | None, Option(help="A whole number or any text.")]
Season = Annotated[str | None, Option(help="spring, summer, autumn or winter.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="A.B=VALUE", help="Override any recipe field. Repeatable."),
]
Count = Annotated[int, Option(help="Siblings from consecutive seeds; put {seed} in the name.")]
Jobs = Annotated[int, Option(help="Processes to make the siblings with.")]
Force = Annotated[bool, Option("--force", help="Overwrite a recipe file.")]
