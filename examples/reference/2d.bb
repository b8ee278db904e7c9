; 2D worlds, in pixels.

; A world at 40 pixels a metre.
Graphics 640,480,0,2
world=CreatePhysicsWorld2D(40)
Print PhysicsPixelsPerMetre(world)

; A floor.
ground=CreatePhysicsBody2D(world,0,0,PHYSICS_STATIC)
PhysicsBodyEdge ground,0,460,640,460

; A red crate and a wheel.
crate=CreatePhysicsBody2D(world,100,300) : PhysicsBodyRect crate,60,30
wheel=CreatePhysicsBody2D(world,100,340) : PhysicsBodyCircle wheel,30
PhysicsBodyColor crate,220,60,50

; A hero who never falls over.
hero=CreatePhysicsBody2D(world,200,400)
PhysicsBodyCapsule2D hero,24,60
PhysicsBodyFixedRotation hero,True

; One outline as a solid wedge, and as a hill that is solid from above.
outline=CreatePhysicsGeometry()
AddPhysicsVertex outline,0,0 : AddPhysicsVertex outline,50,-40 : AddPhysicsVertex outline,100,0
PhysicsBodyPolygon CreatePhysicsBody2D(world,300,200),outline
PhysicsBodyChain CreatePhysicsBody2D(world,400,460,PHYSICS_STATIC),outline

; A body that looks like an image, and has its shape.
picture=CreateImage(32,32)
SetBuffer ImageBuffer(picture) : Oval 0,0,32,32 : SetBuffer BackBuffer()
coin=CreatePhysicsBody2D(world,500,100)
PhysicsBodyImage coin,picture
PhysicsBodyFitImage coin,PHYSICS_HULL
DrawPhysicsImages world

; Twice the size, mirrored, half see-through and in front of the rest. Only its image is shown.
PhysicsBodyImageScale coin,-2,2
PhysicsBodyImageAlpha coin,0.5
PhysicsBodyImageOrder coin,-1
PhysicsBodyVisible coin,False

; Paper the crate with the image, and keep pixels square.
PhysicsShapeImage GetPhysicsShape(crate,1),picture
PhysicsWorldSmoothImages world,False

; An image and a polygon that have no body.
DrawPhysicsImage world,picture,320,40,0.5,3,3
DrawPhysicsPolygon world,outline

; Where the crate's corners are.
shape=GetPhysicsShape(crate,1)
For i=1 To CountPhysicsShapeVertices(shape) : Print PhysicsShapeVertexX(shape,i)+", "+PhysicsShapeVertexY(shape,i) : Next

; Tilt it clockwise, and set it spinning the other way.
PhysicsBodyAngle coin,0.3
PhysicsBodySpin coin,-2

; A steady twist, and a sudden one.
ApplyPhysicsTorque2D wheel,5
ApplyPhysicsAngularImpulse2D coin,1

; Pin the coin to the world, and give the crate a sprung wheel.
CreatePhysicsHingeJoint2D 0,coin,500,100
CreatePhysicsWheelJoint2D crate,wheel,100,340

; The angle to draw with after UpdatePhysics.
UpdatePhysics world,0.02
Print PhysicsDegrees(PhysicsBodyDrawAngle(coin))

; Keep the hero in the middle of the screen, and draw a line from him to the mouse.
PhysicsWorldView world,PhysicsBodyX(hero)-320,0
DrawPhysicsLine2D world,PhysicsBodyX(hero),PhysicsBodyY(hero),PhysicsMouseX(world),PhysicsMouseY(world)

; How far down is the floor?
If PhysicsRayCast2D(world, 600,0, 0,1000) Then Print PhysicsHitDistance(world)

; Would a ball, a crate or the hero get 200 pixels to the right from here?
Print PhysicsCircleCast(world, 20,50, 200,0, 30)=0
Print PhysicsRectCast(world, 20,50, 200,0, 60,30)=0
Print PhysicsCapsuleCast2D(world, 20,50, 200,0, 24,60)=0

; What is at this point?
If PhysicsPointOverlap(world,100,300) Then Print PhysicsOverlapBody(world)=crate

; Is there room here for a ball, a crate or the hero?
Print PhysicsCircleOverlap(world, 20,50, 30)=0
Print PhysicsRectOverlap(world, 20,50, 60,30)=0
Print PhysicsCapsuleOverlap2D(world, 20,50, 24,60)=0
