; A platformer whose level is a map from Tiled. Left and Right run, and Space jumps. Reach the flag.
; Open tiled/level.tmx in Tiled to change it.
Graphics 800,480
Const ZOOM=2, CELL=16, BRICK=6
world=CreatePhysicsWorld2D(CELL,0,40)
PhysicsWorldSmoothImages world,False

map=LoadTileMap("tiled/level.tmx")
ground=CreatePhysicsBody2D(world,0,0,PHYSICS_STATIC)
PhysicsBodyTileMap ground,map,"ground"
For i=1 To CountMapObjects(map)
	If MapObjectName(map,i)="start" Then start_x=MapObjectX(map,i) : start_y=MapObjectY(map,i)
	If MapObjectName(map,i)="goal" Then goal_x=MapObjectX(map,i)
Next

hero=CreatePhysicsCharacter(world,0,11,16)
PhysicsBodyImage hero,LoadImage("tiled/hero.png")
PhysicsBodyPosition hero,start_x,start_y
PhysicsCharacterJumps hero,0.1

While Not KeyHit(1)
	run=KeyDown(205)-KeyDown(203)
	If run Then PhysicsBodyImageScale hero,run,1
	MovePhysicsCharacter hero,run*110,0
	If KeyHit(57) Then JumpPhysicsCharacter hero,270
	rising=PhysicsBodyVelocityY(hero)<0
	StepPhysics world

	; Coins are only tiles. A brick is solid too, and its shape goes when it is knocked out from below.
	column=Floor(PhysicsBodyX(hero)/CELL) : row=Floor(PhysicsBodyY(hero)/CELL)
	If GetTile(map,"coins",column,row) Then SetTile map,"coins",column,row,0 : coins=coins+1
	above=Floor((PhysicsBodyMinY(hero)-2)/CELL)
	If rising And GetTile(map,"ground",column,above)=BRICK Then SetTile map,"ground",column,above,0

	; A tile's class in Tiled is the name of its shape. Other events may be of a brick that has gone.
	hurt=PhysicsBodyY(hero)>TileMapHeight(map)*CELL
	For i=1 To CountPhysicsEvents(world)
		If PhysicsEventType(world,i)=PHYSICS_SENSOR_BEGIN
			If GetPhysicsShapeName(PhysicsEventShapeA(world,i))="spikes" Then hurt=True
		EndIf
	Next
	If hurt Then ResetPhysicsBody hero,start_x,start_y : falls=falls+1
	If PhysicsBodyX(hero)>goal_x Then won=True

	view_width=GraphicsWidth()/ZOOM
	PhysicsWorldView world,Clamp(PhysicsBodyX(hero)-view_width/2,0,TileMapWidth(map)*CELL-view_width),0,ZOOM
	DrawTileMap map,world
	DrawPhysicsImages world
	Color 20,40,70
	Text 16,12,"Left, Right and Space.   Coins "+coins
	If won Then Text 400,100,"You made it!",True
	Flip
Wend
