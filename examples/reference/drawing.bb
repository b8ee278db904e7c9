; Seeing a 3D world's physics, and picking with the mouse.

Graphics3D 640,480,0,2
camera=CreateCamera()
PositionEntity camera,0,0,-5
world=CreatePhysicsWorld()
PhysicsBodyBox CreatePhysicsBody(world,0),1,1,1

; Show shapes and contacts, and a line of the program's own.
DrawPhysicsWorld world,PHYSICS_DRAW_SHAPES+PHYSICS_DRAW_CONTACTS
DrawPhysicsLine 0,0,0, 0,2,0
RenderWorld

; The same lines, for a program with its own renderer.
For i=1 To CountPhysicsLines(world)
	Print PhysicsLineX(world,i,0)+" to "+PhysicsLineX(world,i,1)+" in "+Hex(PhysicsLineColor(world,i))
Next

; What is under the mouse?
If PhysicsCameraPick(world,camera,MouseX(),MouseY()) Then Print PhysicsHitEntity(world)

; Once a frame: the mouse picks up and throws bodies.
DragPhysicsBodies world,camera
If PhysicsDraggedBody(world) Then Print "Holding something"

; A sky, a sun, solid ground and a camera that the mouse orbits.
FreeEntity camera
camera=CreatePhysicsStage(world)

; Solid shapes for bodies that were made without entities.
PhysicsBodyCone CreatePhysicsBody(world,0),1,2
CreatePhysicsEntities world
