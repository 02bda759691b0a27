"""What can be modelled alone, on a stage."""

from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.growth.props.grown import GrownBuilding

Specimen = Plant | GrownBuilding | GrownBed
