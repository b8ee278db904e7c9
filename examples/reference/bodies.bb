; Bodies, their motion, and forces.

; A crate: a cube to look at, and a body that moves it.
world=CreatePhysicsWorld()
cube=CreateCube()
crate=CreatePhysicsBody(world,cube)
PhysicsBodyFit crate

; Each knows the other, and the body knows its world.
EntityColor PhysicsBodyEntity(crate),200,150,80
Print PhysicsBodyWorld(EntityPhysicsBody(cube))=world

; Swap in a broken-looking model.
AttachPhysicsEntity crate,CreateCone()
FreeEntity cube

; Freeze it, then let it go.
PhysicsBodyType crate,PHYSICS_STATIC
PhysicsBodyType crate,PHYSICS_DYNAMIC

; Take it out of play for a while.
PhysicsBodyEnabled crate,False
PhysicsBodyEnabled crate,True

; Keep its score value with it.
PhysicsBodyTag crate,50
score=score+GetPhysicsBodyTag(crate)

; Make it heavy at the bottom, and ask how hard it is to spin.
PhysicsBodyMass crate,40
PhysicsBodyCenterOfMass crate,0,-0.5,0
Print PhysicsBodyInertiaY(crate)

; Make it twice as hard to tip forward, and leave its other two axes to its shapes.
PhysicsBodyInertia crate,2*PhysicsBodyInertiaX(crate),0,0

; A rubber crate, whatever shapes it has now or gets later.
PhysicsBodyFriction crate,1
PhysicsBodyRestitution crate,0.7

; A parachute: little weight, much drag, and a top speed.
PhysicsBodyGravityScale crate,0.3
PhysicsBodyDamping crate,1.5,2
PhysicsBodyMaxSpeed crate,5,10

; A lift car goes only up and down, and never tips.
car=CreatePhysicsBody(world,0)
PhysicsBodyLockPosition car,True,False,True
PhysicsBodyLockRotation car,True,True,True

; A side-on game's hero stays in the XY plane.
PhysicsBodyPlanar CreatePhysicsBody(world,0)

; A shell that cannot skip through what it hits.
shell=CreatePhysicsBody(world,0)
PhysicsBodyBullet shell,True
PhysicsBodyVelocity shell,0,0,300

; This one waits, asleep, until it is touched. That one never sleeps.
PhysicsBodyAwake car,False
PhysicsBodyAllowSleep shell,False

; Put it 10 m up, turned to the left.
PhysicsBodyPosition crate,0,10,0
PhysicsBodyRotation crate,0,45,0

; Give one body another's rotation.
PhysicsBodyQuat shell,PhysicsBodyQuatX(crate),PhysicsBodyQuatY(crate),PhysicsBodyQuatZ(crate),PhysicsBodyQuatW(crate)

; Back to the start if it falls off the level.
If PhysicsBodyY(crate)<-50 Then ResetPhysicsBody crate,0,10,0

; A door slides and swings during the next step, pushing what is in its way.
door=CreatePhysicsBody(world,0,PHYSICS_KINEMATIC)
PhysicsBodyMoveTo door,0.05,0,0
PhysicsBodyTurnTo door,0,2,0

; One turn a second, and the speed of a point 1 m from the axis.
PhysicsBodyAngularVelocity crate,0,2*Pi,0
Print PhysicsBodyPointVelocityZ(crate,1,10,0)

; A speedometer.
Print Int(PhysicsBodySpeed(shell)*3.6)+" km/h"

; The height of its nose, and whether the origin is in front of it.
Print PhysicsBodyPointY(crate,0,0,1)
If PhysicsBodyLocalZ(crate,0,0,0)>0 Then Print "Ahead"

; How tall it is, however it lies.
Print PhysicsBodyMaxY(crate)-PhysicsBodyMinY(crate)

; A program that draws for itself asks where, after UpdatePhysics.
UpdatePhysics world,0.02
Print PhysicsBodyDrawY(crate)+" "+PhysicsBodyDrawQuatW(crate)

; A rocket's thrust along its own nose, and a twist. Do this every frame.
ApplyPhysicsForce crate,0,0,500,PHYSICS_LOCAL
ApplyPhysicsTorque crate,0,20,0

; A hop of 4 m/s and a flip, whatever it weighs.
ApplyPhysicsImpulse crate,0,4,0,PHYSICS_IGNORE_MASS
ApplyPhysicsAngularImpulse crate,6,0,0,PHYSICS_IGNORE_MASS

; Lift one corner steadily, and kick the other.
ApplyPhysicsForceAt crate,0,300,0, 1,0,1, PHYSICS_LOCAL
ApplyPhysicsImpulseAt crate,0,50,0, -1,0,-1, PHYSICS_LOCAL

; The shell has hit.
FreePhysicsBody shell

; A walker that climbs knee-high steps.
player=CreatePhysicsCharacter(world,CreatePivot(),0.6,1.8)
PhysicsCharacterLimits player,0.8,0.45

; Walk with the arrows, and jump with Space.
MovePhysicsCharacter player,(KeyDown(205)-KeyDown(203))*4,(KeyDown(200)-KeyDown(208))*4
If KeyHit(57) Then JumpPhysicsCharacter player,5

; What is underfoot?
If PhysicsCharacterOnGround(player) Then Print GetPhysicsBodyName(PhysicsCharacterGround(player))

; A heavy start, little steering in the air, a strong shove and a forgiving double jump.
PhysicsCharacterAcceleration player,30,8
PhysicsCharacterStrength player,2500
PhysicsCharacterJumps player,0.1,1

; Drop through a one-way ledge, and turn with a roundabout.
If KeyHit(208) Then DropPhysicsCharacter player
TurnEntity PhysicsBodyEntity(player),0,-PhysicsDegrees(PhysicsCharacterTurn(player)),0

; What is it up against?
If PhysicsCharacterOnWall(player) Then Print "Against a wall"
If PhysicsCharacterCrushed(player) Then Print "Squashed"

; A character that is seen from above.
maze=CreatePhysicsWorld2D(32,0,0)
mouse=CreatePhysicsCharacter(maze,0,24,24)
PhysicsCharacterTopDown mouse,True
MovePhysicsCharacter mouse,0,100

; Crouch, and stand again if there is room.
PhysicsCharacterCrouch player,1
If PhysicsCharacterCrouch(player,1.8)=0 Then Print "Mind your head"

; A ragdoll for a model, which staggers when it is hit.
model=CreateCube() : PositionEntity CreateCube(model),0,2.1,0 ; or LoadAnimMesh("hero.b3d")
puppet=CreatePhysicsRagdollFromEntity(world,model,80)
PhysicsRagdollLayer puppet,2
PhysicsRagdollDrive puppet,0.5
For i=1 To CountPhysicsRagdollBodies(puppet)
	Print GetPhysicsBodyName(GetPhysicsRagdollBody(puppet,i))
Next

; A ragdoll, thrown forward.
doll=CreatePhysicsRagdoll(world,5,0,0)
PhysicsRagdollVelocity doll,0,2,5

; Paint its head, and stiffen its neck.
EntityColor PhysicsBodyEntity(PhysicsRagdollBody(doll,"head")),255,0,0
PhysicsBallJointFriction PhysicsRagdollJoint(doll,"head"),20

; All its parts go together.
FreePhysicsRagdoll doll
