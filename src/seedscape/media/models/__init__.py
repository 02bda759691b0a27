"""3D meshes of plants, ground and water."""
