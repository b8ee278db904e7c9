; Ropes, cloth and soft bodies, and breaking things.

world=CreatePhysicsWorld()
ground=CreatePhysicsBody(world,0,PHYSICS_STATIC)
PhysicsBodyPlane ground

; A lamp hangs from a hook on 2 m of rope.
lamp=CreatePhysicsBody(world,0)
PhysicsBodyPosition lamp,0,3,0
PhysicsBodySphere lamp,0.5
rope=CreatePhysicsRope(world, 0,5,0, 0,3,0)
PinPhysicsSoft rope,1
PinPhysicsSoft rope,CountPhysicsParticles(rope),lamp
EntityColor PhysicsSoftEntity(rope),200,160,100

; A washing line that sags, stretches a little, and snaps when it is half as long again.
washing=CreatePhysicsRope(world, -6,2,0, -2,2,0, 4.5, 0.02, 0.3)
PhysicsSoftStiffness washing,0.95,0
PhysicsSoftTear washing,0.5
PhysicsSoftColor washing,255,255,255

; A rag, held by one corner in a breeze, which does not pass through itself.
rag=CreatePhysicsSheet(world, 4,3,0, 2,2, 10,10)
corner=FindPhysicsParticle(rag,3,3,-1)
PinPhysicsSoft rag,corner
PhysicsSoftSelfCollide rag,True
PhysicsWorldWind world,5,0,0

; Let go of it, and see where that corner is.
UnpinPhysicsSoft rag,corner
x#=PhysicsParticleX(rag,corner) : y#=PhysicsParticleY(rag,corner) : z#=PhysicsParticleZ(rag,corner)

; Any mesh can be cloth: this one is a tube, like a sleeve.
sleeve=CreateCylinder(16,False)
PositionEntity sleeve,0,2,6
CreatePhysicsCloth world,sleeve,0.5

; A slippery beach ball, blown up a little and thrown. It is in category 2.
skin=CreateSphere(6)
PositionEntity skin,0,2,-6
beach=CreatePhysicsSoftBody(world,skin,2)
PhysicsSoftPressure beach,1.2
PhysicsSoftFriction beach,0.1
PhysicsSoftFilter beach,2
PhysicsSoftVelocity beach,3,2,0

; Shoot at the rope, and cut it where it is hit.
If PhysicsRayCast(world, 0,4,-2, 0,0,4, -1,0,PHYSICS_SOFTS)
	If PhysicsHitSoft(world)=rope Then CutPhysicsSofts world, 0,4,-2, 0,4,2
EndIf

; The ball is thrown again whenever it touches the ground.
If PhysicsSoftTouch(beach,ground) Then PhysicsSoftVelocity beach,0,4,0

; Clear away the softs that have come to rest.
For i=CountPhysicsSofts(world) To 1 Step -1
	soft=GetPhysicsSoft(world,i)
	If Not PhysicsSoftAwake(soft) Then FreePhysicsSoft soft
Next

; The lamp breaks into about 20 pieces if it lands at 4 m/s.
PhysicsBodyFragile lamp,4,20

; Smash a crate at its top, and make its pieces fragile in their turn.
crate=CreatePhysicsBody(world,0)
PhysicsBodyPosition crate,10,0.5,0
PhysicsBodyBox crate,1,1,1
ShatterPhysicsBody crate,12, 10,1,0
For i=1 To CountPhysicsPieces(world)
	PhysicsBodyFragile PhysicsPiece(world,i),8,3
Next

; Stick together all that touches, and set off a charge beside it.
GluePhysicsBodies world,500,100
PhysicsBlast world, 11,0.5,0, 8,200

; Dig a crater in 2D ground.
flat=CreatePhysicsWorld2D()
land=CreatePhysicsBody2D(flat,400,500,PHYSICS_STATIC)
PhysicsBodyRect land,800,200
CarvePhysicsBody land,400,400,80
