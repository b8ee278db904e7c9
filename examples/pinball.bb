; Pinball. Space launches the ball; Left and Right work the flippers.
Graphics 480,720
ClsColor 22,18,44
Global world=CreatePhysicsWorld2D(60,0,9)
Global table=CreatePhysicsBody2D(world,0,0,PHYSICS_STATIC)
PhysicsBodyColor table,110,96,220

; The wall goes round clockwise, so it is reversed to be solid from inside.
wall=CreatePhysicsGeometry()
AddPhysicsVertex wall,20,800
For angle=180 To 360 Step 6
	AddPhysicsVertex wall,240+220*Cos(angle),260+220*Sin(angle)
Next
AddPhysicsVertex wall,460,800
PhysicsShapeFriction PhysicsBodyChain(table,wall,False,True),0
PhysicsBodyEdge table,426,280,426,690
PhysicsBodyEdge table,426,690,460,690
PhysicsBodyEdge table,20,250,90,296
Slope 20,140 : Slope 426,306
left_flipper=Flipper(146,1) : right_flipper=Flipper(300,-1)

Data 140,190, 306,190, 223,270, 170,370, 276,370, 223,120
For i=1 To 6
	Read x,y
	bumper=CreatePhysicsBody2D(world,x,y,PHYSICS_STATIC)
	PhysicsBodyCircle bumper,52
	PhysicsBodyTag bumper,100
Next

ball=CreatePhysicsBody2D(world,443,676)
PhysicsShapeRestitution PhysicsBodyCircle(ball,22),.25
PhysicsBodyBullet ball,True
PhysicsBodyColor ball,226,230,240
balls=3

While Not KeyHit(1)
	PhysicsHingeJointMotor left_flipper,True,12-KeyDown(203)*28,1500
	PhysicsHingeJointMotor right_flipper,True,KeyDown(205)*28-12,1500
	If KeyHit(57) And PhysicsBodyX(ball)>426 And PhysicsBodyY(ball)>660
		If balls=0 Then balls=3 : score=0
		PhysicsBodyVelocity ball,0,-Rnd(820,1000)
	EndIf
	StepPhysics world

	; A bumper kicks the ball along the contact's normal, and lights up.
	For i=1 To CountPhysicsContacts(ball)
		bumper=PhysicsContactBody(ball,i)
		If GetPhysicsBodyTag(bumper)>0 And PhysicsTouchState(ball,bumper)=PHYSICS_ENTER
			ApplyPhysicsImpulse ball,PhysicsContactNX(ball,i)*6,PhysicsContactNY(ball,i)*6
			score=score+GetPhysicsBodyTag(bumper) : lit=bumper : glow=12
		EndIf
	Next
	glow=glow-1
	For i=1 To CountPhysicsBodies(world)
		body=GetPhysicsBody(world,i)
		If GetPhysicsBodyTag(body) Then PhysicsBodyColor body,240,70+170*(body=lit And glow>0),130
	Next
	If PhysicsBodyY(ball)>760 Then balls=balls-1 : ResetPhysicsBody ball,443,676

	Cls
	DrawPhysicsWorld world
	Color 235,238,245
	Text 16,10,"Score "+score : Text 400,10,"Balls "+balls
	If PhysicsBodyX(ball)>426 And PhysicsBodyY(ball)>660 Then Text 223,480,"Space launches",True
	Flip
Wend

Function Slope(side,middle)
	outline=CreatePhysicsGeometry()
	AddPhysicsVertex outline,side,530 : AddPhysicsVertex outline,middle,608
	AddPhysicsVertex outline,middle,730 : AddPhysicsVertex outline,side,730
	PhysicsBodyPolygon table,outline
End Function

; `way` is 1 for a flipper that points right, and -1 for left.
Function Flipper(x,way)
	body=CreatePhysicsBody2D(world,x,620)
	PhysicsShapeOffset PhysicsBodyCapsule2D(body,16,78),way*31,0,0,0,0,90
	PhysicsBodyColor body,70,214,200
	hinge=CreatePhysicsHingeJoint2D(table,body,x,620)
	PhysicsHingeJointLimit hinge,True,-.5,.5
	Return hinge
End Function
