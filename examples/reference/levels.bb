; Scenes and tile maps.

Graphics 320,240,0,2
world=CreatePhysicsWorld2D()
file=WriteFile("level1.bb")
WriteLine file,"world = CreatePhysicsWorld2D()" : WriteLine file,"pig = CreatePhysicsBody2D(world, 50, 50)"
WriteLine file,"PhysicsBodyCircle pig, 20"
CloseFile file
SaveImage CreateImage(32,16),"tiles.png"
file=WriteFile("level1.tmx")
WriteLine file,"<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
WriteLine file,"<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>"
WriteLine file,"<layer name='ground' width='2' height='1'><data encoding='csv'>1,2</data></layer>"
WriteLine file,"<objectgroup name='things'><object name='door' type='exit' width='16' height='32'/></objectgroup></map>"
CloseFile file

; Add a level that was made with tumble edit, and find one of its bodies.
Print LoadPhysicsScene(world,"level1.bb")+" bodies"
pig=FindPhysicsBody(world,"pig")

; Load a map from Tiled, make one layer solid, and draw all of it.
map=LoadTileMap("level1.tmx")
PhysicsBodyTileMap CreatePhysicsBody2D(world,0,0,PHYSICS_STATIC),map,"ground"
DrawTileMap map,world

; Dig out the tile under the mouse.
column=Floor(PhysicsMouseX(world)/TileMapCellWidth(map)) : row=Floor(PhysicsMouseY(world)/TileMapCellHeight(map))
If GetTile(map,"ground",column,row) Then SetTile map,"ground",column,row,0

; The map's width in pixels, and one of its own properties.
Print TileMapWidth(map)*TileMapCellWidth(map)+" "+TileMapProperty(map,"music")

; Go through the objects that were placed in Tiled.
For i=1 To CountMapObjects(map)
	If MapObjectClass(map,i)="exit" Then Print MapObjectName(map,i)+" leads to "+MapObjectProperty(map,i,"level")
	Print MapObjectX(map,i)+", "+MapObjectY(map,i)+", turned by "+MapObjectAngle(map,i)
Next

; Its shapes stay in the world.
FreeTileMap map
