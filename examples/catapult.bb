; Catapult. Hold Space to wind it up and let go to throw. A hard knock bursts a green ball.
Graphics 960,540
ClsColor 24,30,46
Global world=CreatePhysicsWorld2D(30)

ground=CreatePhysicsBody2D(world,480,520,PHYSICS_STATIC)
PhysicsBodyRect ground,3000,60
PhysicsBodyColor ground,62,104,72

; The arm turns about the top of its frame, and has a lip that keeps the stone in.
frame=CreatePhysicsBody2D(world,170,440,PHYSICS_STATIC)
outline=CreatePhysicsGeometry()
AddPhysicsVertex outline,0,-12 : AddPhysicsVertex outline,40,50 : AddPhysicsVertex outline,-40,50
PhysicsBodyPolygon frame,outline
PhysicsBodyColor frame,120,84,56
arm=CreatePhysicsBody2D(world,170,440)
PhysicsShapeOffset PhysicsBodyRect(arm,140,10),-40,0
PhysicsShapeOffset PhysicsBodyRect(arm,6,22),-107,-16
PhysicsShapeOffset PhysicsBodyRect(arm,6,6),-76,-8
PhysicsBodyColor arm,190,138,84
pivot=CreatePhysicsHingeJoint2D(frame,arm,170,440)
PhysicsHingeJointLimit pivot,True,0,PhysicsRadians(50)

For storey=0 To 2
	y=490-storey*72
	For room=0 To 2-storey
		x=690+storey*40+room*80
		Block x-30,y-30,12,60 : Block x+30,y-30,12,60 : Block x,y-66,78,12
	Next
	PhysicsBodyName Ball(770+40*(storey=0),y-85,26,120,210,90),"target"
Next

While Not KeyHit(1)
	If reload=0 And stone=0 Then stone=Ball(79,423,22,200,204,214) : PhysicsBodyMass stone,40
	If reload=0 And KeyDown(57)
		If power<100 Then power=power+1
	ElseIf power>0
		PhysicsHingeJointMotor pivot,True,3.5+power*.025,200000
		power=0 : stone=0 : reload=120 : throws=throws+1
	ElseIf reload<90
		PhysicsHingeJointMotor pivot,True,-1,20000
	EndIf
	If reload>0 Then reload=reload-1
	StepPhysics world

	For i=1 To CountPhysicsEvents(world)
		If PhysicsEventSpeed(world,i)>120
			score=score+Burst(PhysicsEventBodyA(world,i))+Burst(PhysicsEventBodyB(world,i))
		EndIf
	Next

	Cls
	DrawPhysicsWorld world
	Color 242,165,65 : Rect 20,50,power*2,14
	Color 235,238,245 : Rect 20,50,200,14,False
	Text 20,20,"Hold Space, then let go.   Throws "+throws+"   Burst "+score+" of 3"
	If score=3 Then Text 480,200,"The castle has fallen!",True
	Flip
Wend

; An event may name a body that an earlier event has freed.
Function Burst(body)
	If Not PhysicsExists(body) Then Return False
	If GetPhysicsBodyName(body)<>"target" Then Return False
	FreePhysicsBody body
	Return True
End Function

Function Block(x,y,width,height)
	body=CreatePhysicsBody2D(world,x,y)
	PhysicsBodyRect body,width,height,4
	shade=Rand(30)
	PhysicsBodyColor body,180+shade,130+shade,84+shade
End Function

Function Ball(x,y,diameter,red,green,blue)
	body=CreatePhysicsBody2D(world,x,y)
	PhysicsShapeRollingResistance PhysicsBodyCircle(body,diameter,4),.05
	PhysicsBodyColor body,red,green,blue
	Return body
End Function
