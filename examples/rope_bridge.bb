; A rope bridge. Roll the boulder across with Left and Right. Space drops ever heavier crates, until it snaps.
Graphics3D 960,600,0,2
AppTitle "Tumble: rope bridge"

Const PLANKS=20, PITCH#=0.5, DROOP#=0.6, SPAN#=PLANKS*PITCH, STRENGTH#=40000
Global world=CreatePhysicsWorld()

Include "parts/outdoors.bb"
PositionEntity camera,-2.5,3.5,-11.5
RotateEntity camera,20,-11,0

Block(world,PHYSICS_STATIC,0,-7,0,400,1,400,$3C82BE)
For side=-1 To 1 Step 2
	Block(world,PHYSICS_STATIC,side*(SPAN/2+10),-3.5,10,20,6.8,26,$A58C73)
	Block(world,PHYSICS_STATIC,side*(SPAN/2+10),-0.05,10,20,0.2,26.2,$73AA5A)
	Block(world,PHYSICS_STATIC,side*(SPAN/2+3.5),0.3,0,0.3,0.6,3,$BEB9AF)
Next

; Each plank hangs from the one before by a ball joint at each side. Body 0 is the world.
For i=0 To PLANKS
	x#=i*PITCH-SPAN/2
	plank=0
	If i<PLANKS
		plank=Block(world,PHYSICS_DYNAMIC,x+PITCH/2,Sag(x+PITCH/2),0,PITCH-0.06,0.1,2,$BE8750-(i Mod 3)*$0C0C0C)
		PhysicsBodyRotation plank,0,0,ATan2(Sag(x+PITCH)-Sag(x),PITCH)
		PhysicsBodyMass plank,8
		PhysicsBodyDamping plank,0.5,0.5
	EndIf
	For side=-1 To 1 Step 2
		If plank Then Tie previous,plank,x,side*0.9 Else Tie 0,previous,x,side*0.9
	Next
	previous=plank
Next

boulder=Ball(world,-SPAN/2-1.5,0.5,0,0.9,$E65A46)
PhysicsBodyMass boulder,80
PhysicsBodyPlanar boulder

Color 16,32,64
While Not KeyHit(1)
	ApplyPhysicsTorque boulder,0,0,(KeyDown(203)-KeyDown(205))*150
	If KeyHit(57)
		size#=0.5+crates*0.1
		crates=crates+1
		PhysicsBodyMass Block(world,PHYSICS_DYNAMIC,Rnd(-3,3),1,0,size,size,size,$EBBE50),200*size^3
	EndIf
	StepPhysics world
	For i=1 To CountPhysicsEvents(world)
		If PhysicsEventType(world,i)=PHYSICS_JOINT_BREAK And snapped=False Then snapped=True : Print "The bridge snapped"
	Next
	If PhysicsBodyX(boulder)>SPAN/2+1 And crossed=False Then crossed=True : Print "The boulder is across"

	RenderWorld
	Text 10,10,"Left / Right: roll    Space: drop a crate    Esc: quit"
	If snapped
		Text 10,30,"Snap!"
	Else
		Text 10,30,"Strain on the ropes: "+Int(Abs(PhysicsJointForceX(GetPhysicsJoint(world,1)))*100/STRENGTH)+"%"
	EndIf
	Flip
Wend

; The height of the deck as it is built: a parabola.
Function Sag#(x#)
	Return DROOP*((2*x/SPAN)^2-1)
End Function

Function Tie(a,b,x#,z#)
	PhysicsJointOverload CreatePhysicsBallJoint(a,b,x,Sag(x),z),STRENGTH,0,True
	knot=CreateSphere(4)
	ScaleEntity knot,0.16,0.07,0.07
	PositionEntity knot,x,Sag(x)+0.03,z
	EntityColor knot,235,220,170
	EntityParent knot,PhysicsBodyEntity(b)
End Function
