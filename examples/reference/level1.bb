world = CreatePhysicsWorld2D()
pig = CreatePhysicsBody2D(world, 50, 50)
PhysicsBodyCircle pig, 20
