; Ragdolls on stairs. Space throws another down the steps, the mouse picks them up, and Esc ends.
Graphics3D 960,600,0,2
AppTitle "Tumble: ragdolls"

Const STAIRS=14, RISE#=0.25, TREAD#=0.36, MOST_DOLLS=12
Global world=CreatePhysicsWorld(), thrown
Dim dolls(MOST_DOLLS-1)

Include "parts/outdoors.bb"
PositionEntity camera,6.5,4.2,-9.5
RotateEntity camera,17,43,0

; The landing is at z=0, and the stairs run down from it toward -Z.
Block world,PHYSICS_STATIC,0,-0.5,0,200,1,200,$78A56E
Block world,PHYSICS_STATIC,0,STAIRS*RISE/2,1.5,4,STAIRS*RISE,3,$E1D7C3
For i=1 To STAIRS-1
	top#=(STAIRS-i)*RISE
	stair=Block(world,PHYSICS_STATIC,0,top/2,(0.5-i)*TREAD,4,top,TREAD,$E1D7C3-(i Mod 2)*$0F0F0F)
	PhysicsShapeFriction GetPhysicsShape(stair,1),0.1
Next

Color 16,32,64
While Not KeyHit(1)
	frame=frame+1
	If KeyHit(57) Or (thrown<3 And frame Mod 60=1) Then ThrowDoll()
	DragPhysicsBodies world,camera
	StepPhysics world

	RenderWorld
	Text 10,10,"Space: throw a ragdoll    Mouse: drag one    Esc: quit"
	Text 10,30,CountBelow()+" of "+CountDolls()+" are off the landing"
	Flip
Wend
Print CountBelow()+" of "+CountDolls()+" fell, and "+CountAwakePhysicsBodies(world)+" parts are still moving"

; When there are too many, the oldest makes way.
Function ThrowDoll()
	slot=thrown Mod MOST_DOLLS
	If dolls(slot) Then FreePhysicsRagdoll dolls(slot)
	doll=CreatePhysicsRagdoll(world,(thrown Mod 3)*1.1-1.1,STAIRS*RISE,0.3,Rnd(120,240))
	PhysicsRagdollVelocity doll,0,0.5,-2
	ApplyPhysicsImpulse PhysicsRagdollBody(doll,"chest"),Rnd(-20,20),0,-90
	EntityColor PhysicsBodyEntity(PhysicsRagdollBody(doll,"chest")),Rand(60,255),Rand(60,255),Rand(60,255)
	dolls(slot)=doll
	thrown=thrown+1
End Function

Function CountDolls()
	If thrown<MOST_DOLLS Then Return thrown Else Return MOST_DOLLS
End Function

Function CountBelow()
	For i=0 To CountDolls()-1
		If PhysicsBodyY(PhysicsRagdollBody(dolls(i),"pelvis"))<STAIRS*RISE-1 Then count=count+1
	Next
	Return count
End Function
