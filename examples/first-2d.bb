; Boxes fall on a floor. Throw them about with the mouse; Esc ends.
Graphics 800,600
world=CreatePhysicsWorld2D()
PhysicsBodyRect CreatePhysicsBody2D(world,400,560,PHYSICS_STATIC),760,30
For i=1 To 20
	PhysicsBodyRect CreatePhysicsBody2D(world,Rnd(330,470),400-i*60),50,50
Next
While Not KeyHit(1)
	DragPhysicsBodies world
	StepPhysics world
	Cls
	DrawPhysicsWorld world
	Flip
Wend
