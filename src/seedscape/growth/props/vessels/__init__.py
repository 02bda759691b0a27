"""The parts of ships: a lofted hull, its ends, castles and gear, and masts and sails."""
