"""SHIM."""

from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.solids import Solid

Part = Solid
Prop = Asset
