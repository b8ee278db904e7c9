; Shapes, what they are made of, filters, contacts, events and queries.

; Endless ground.
world=CreatePhysicsWorld()
ground=CreatePhysicsBody(world,0,PHYSICS_STATIC)
lawn=PhysicsBodyPlane(ground)

; A hammer is a compound: a handle, and a heavy head on top.
hammer=CreatePhysicsBody(world,0)
grip=PhysicsBodyCylinder(hammer,0.05,0.6,700)
head=PhysicsBodyBox(hammer,0.25,0.1,0.1,7800)
PhysicsShapeOffset head,0,0.3,0

; A ball, a pill and a traffic cone.
ball=PhysicsBodySphere(CreatePhysicsBody(world,0),0.5)
pill=PhysicsBodyCapsule(CreatePhysicsBody(world,0),0.3,1)
cone=PhysicsBodyCone(CreatePhysicsBody(world,0),0.4,0.7)

; Name a part, and look through a body's parts.
PhysicsShapeName head,"head"
For i=1 To CountPhysicsShapes(hammer)
	If PhysicsShapeType(GetPhysicsShape(hammer,i))=PHYSICS_BOX Then Print GetPhysicsShapeName(GetPhysicsShape(hammer,i))
Next

; A snowball grows, and gets heavier with it.
PhysicsShapeSize ball,PhysicsShapeSizeX(ball)*1.1,0
PhysicsShapeDensity ball,400

; The handle snaps off.
FreePhysicsShape grip

; A rock, shrink-wrapped around its own mesh.
PhysicsBodyHull CreatePhysicsBody(world,CreateSphere(3))

; A ramp of one triangle, without an entity.
ramp=CreatePhysicsGeometry()
v0=AddPhysicsVertex(ramp,0,0,20) : v1=AddPhysicsVertex(ramp,4,0,20) : v2=AddPhysicsVertex(ramp,2,1,26)
AddPhysicsTriangle ramp,v0,v1,v2
PhysicsBodyMesh ground,ramp
FreePhysicsGeometry ramp

; Rolling ground from a grid of 10 by 10 heights.
grid=CreatePhysicsGeometry()
For i=0 To 99 : AddPhysicsVertex grid,30+i Mod 10,Sin(i*40),i/10 : Next
PhysicsBodyHeightfield ground,grid,10

; The same from a terrain entity.
land=CreateTerrain(16)
PositionEntity land,-50,0,0
PhysicsBodyTerrain CreatePhysicsBody(world,land,PHYSICS_STATIC)

; A grippy, bouncy ball that rolls to a stop.
PhysicsShapeFriction ball,1
PhysicsShapeRestitution ball,0.8
PhysicsShapeRollingResistance ball,0.05

; The same surface for several shapes.
ice=CreatePhysicsMaterial(0.02,0)
PhysicsShapeMaterial pill,ice : PhysicsShapeMaterial cone,ice
FreePhysicsMaterial ice

; A conveyor that can be jumped onto from below.
belt=PhysicsBodyBox(ground,2,0.2,10)
PhysicsShapeSurfaceVelocity belt,0,0,1.5
PhysicsShapeOneWay belt,True

; A pond.
PhysicsShapeWater PhysicsBodyBox(ground,8,2,8),40

; A finish line, and who is crossing it.
finish=PhysicsBodyBox(ground,10,4,0.2)
PhysicsShapeSensor finish,True
If PhysicsTouchState(finish,hammer)=PHYSICS_ENTER Then Print "Finished"

; The pill is category 2 and meets only category 1. Bodies in group -1 pass through each other.
PhysicsShapeFilter pill,2,1
PhysicsBodyFilter hammer,1,-1,-1

; Enemies do not bump into each other, and a ray can look for them alone.
PhysicsLayerName world,3,"enemy"
PhysicsBodyLayer PhysicsShapeBody(cone),3
PhysicsLayerCollision world,3,3,False
enemies=PhysicsLayerMask(world,"enemy")

; Read the layer table back.
Print GetPhysicsLayerName(world,3)+" meets itself: "+GetPhysicsLayerCollision(world,3,3)

; One pair passes through each other.
PhysicsBodyIgnore hammer,PhysicsShapeBody(ball),True
Print GetPhysicsBodyIgnore(hammer,PhysicsShapeBody(ball))

; Is it touching anything?
StepPhysics world
If PhysicsTouch(hammer) Then Print "Clunk"

; What holds it up, where, and how hard?
For i=1 To CountPhysicsContacts(hammer)
	If PhysicsContactNY(hammer,i)>0.7 Then Print PhysicsContactBody(hammer,i)+" at x="+PhysicsContactX(hammer,i)
	If PhysicsContactSlip(hammer,i)>2 And PhysicsContactImpulse(hammer,i)>1 Then Print "Sparks"
Next

; Where does its weight rest?
For i=1 To CountPhysicsContacts(hammer)
	For n=1 To CountPhysicsContactPoints(hammer,i)
		Print PhysicsContactPointImpulse(hammer,i,n)*60+" N at x="+PhysicsContactPointX(hammer,i,n)
		If PhysicsContactPointDepth(hammer,i,n)>0.01 Then Print "Dented"
	Next
Next

; A sound for each new hit, as loud as it was fast.
For i=1 To CountPhysicsEvents(world)
	If PhysicsEventType(world,i)=PHYSICS_CONTACT_BEGIN Then Print "Bang at "+PhysicsEventSpeed(world,i)+" m/s"
Next

; A dent where the hammer's head struck hard.
For i=1 To CountPhysicsEvents(world)
	If PhysicsEventShapeB(world,i)=head And PhysicsEventImpulse(world,i)>5
		Print PhysicsEventBodyA(world,i)+" at x="+PhysicsEventX(world,i)+", facing "+PhysicsEventNX(world,i)
	EndIf
Next

; Which joints broke?
For i=1 To CountPhysicsEvents(world)
	If PhysicsEventType(world,i)=PHYSICS_JOINT_BREAK Then Print PhysicsEventJoint(world,i)
	If PhysicsEventForce(world,i)>1000 Or PhysicsEventTorque(world,i)>1000 Then Print "Crack!"
Next

; How high is the ground here, and how level?
If PhysicsRayCast(world, 35,50,5, 0,-100,0) Then Print PhysicsHitY(world)+" "+PhysicsHitNY(world)

; The nearest enemy within 30 m ahead of a body.
If PhysicsBodyRayCast(hammer, 0,0,30, enemies) Then Print PhysicsHitBody(world)+" at "+PhysicsHitDistance(world)

; Would a ball, a crate or a person get 10 m along +X from here?
Print PhysicsSphereCast(world, 0,5,0, 10,0,0, 1)=0
Print PhysicsBoxCast(world, 0,5,0, 10,0,0, 1,1,1)=0
Print PhysicsCapsuleCast(world, 0,5,0, 10,0,0, 0.6,1.8)=0

; Everything within 3 m, nearest first.
For i=1 To PhysicsSphereOverlap(world, 0,1,0, 6)
	Print PhysicsOverlapBody(world,i)
Next

; Is there room here for a crate, or for a person?
Print PhysicsBoxOverlap(world, 9,2,9, 1,1,1)=0
Print PhysicsCapsuleOverlap(world, 9,2,9, 0.6,1.8)=0
