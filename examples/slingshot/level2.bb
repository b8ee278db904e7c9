; A level of slingshot.bb. Change it with tumble edit.
world = CreatePhysicsWorld2D()

box1_image = LoadImage("earth.png")
box1 = CreatePhysicsBody2D(world, 400, 570, PHYSICS_STATIC)
PhysicsBodyVisible box1, False
box1_shape = PhysicsBodyRect(box1, 800, 60)
PhysicsShapeImage box1_shape, box1_image

sling_image = LoadImage("sling.png")
sling = CreatePhysicsBody2D(world, 130, 490, PHYSICS_STATIC)
PhysicsBodyImage sling, sling_image
PhysicsBodyVisible sling, False
sling_shape = PhysicsBodyRect(sling, 38, 98)
PhysicsShapeOffset sling_shape, 0, 1

pig_image = LoadImage("pig.png")
pig = CreatePhysicsBody2D(world, 600, 520)
PhysicsBodyImage pig, pig_image
PhysicsBodyVisible pig, False
PhysicsBodyImageScale pig, 0.07812, 0.07812
PhysicsBodyCircle pig, 40

plank_image = LoadImage("plank.png")
plank = CreatePhysicsBody2D(world, 560, 490)
PhysicsBodyImage plank, plank_image
PhysicsBodyVisible plank, False
PhysicsBodyRect plank, 20, 100

plank2 = CreatePhysicsBody2D(world, 640, 490)
PhysicsBodyImage plank2, plank_image
PhysicsBodyVisible plank2, False
PhysicsBodyRect plank2, 20, 100

plank3 = CreatePhysicsBody2D(world, 600, 430)
PhysicsBodyImage plank3, plank_image
PhysicsBodyVisible plank3, False
PhysicsBodyRotation plank3, 0, 0, 90
PhysicsBodyRect plank3, 20, 100

plank4 = CreatePhysicsBody2D(world, 560, 370)
PhysicsBodyImage plank4, plank_image
PhysicsBodyVisible plank4, False
PhysicsBodyRect plank4, 20, 100

plank5 = CreatePhysicsBody2D(world, 640, 370)
PhysicsBodyImage plank5, plank_image
PhysicsBodyVisible plank5, False
PhysicsBodyRect plank5, 20, 100

plank6 = CreatePhysicsBody2D(world, 600, 310)
PhysicsBodyImage plank6, plank_image
PhysicsBodyVisible plank6, False
PhysicsBodyRotation plank6, 0, 0, 90
PhysicsBodyRect plank6, 20, 100

pig2 = CreatePhysicsBody2D(world, 600, 400)
PhysicsBodyImage pig2, pig_image
PhysicsBodyVisible pig2, False
PhysicsBodyImageScale pig2, 0.07812, 0.07812
PhysicsBodyCircle pig2, 40

stone_image = LoadImage("stone.png")
stone = CreatePhysicsBody2D(world, 480, 520)
PhysicsBodyImage stone, stone_image
PhysicsBodyVisible stone, False
PhysicsBodyRect stone, 40, 40

stone2 = CreatePhysicsBody2D(world, 480, 480)
PhysicsBodyImage stone2, stone_image
PhysicsBodyVisible stone2, False
PhysicsBodyRect stone2, 40, 40
