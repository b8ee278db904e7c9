; Worlds, errors and snapshots. The reference quotes these programs a paragraph at a time.

; A world with the Moon's gravity, and a stone in it.
world=CreatePhysicsWorld(0,-1.62,0)
stone=CreatePhysicsBody(world,0)
PhysicsBodyName stone,"stone"

; Blow everything sideways.
PhysicsWorldGravity world,3,-1.62,0
Print PhysicsWorldGravityX(world)

; Keep every body awake, and use one thread.
PhysicsWorldSleep world,False
PhysicsWorldThreads world,1

; One second in sixtieths.
For frame=1 To 60
	StepPhysics world,1.0/60
Next

; Step 120 times a second, however long a frame takes.
PhysicsWorldStepRate world,120,2
before_frame=MilliSecs()
Delay 25
steps=UpdatePhysics(world,(MilliSecs()-before_frame)/1000.0)

; List the bodies.
For i=1 To CountPhysicsBodies(world)
	Print GetPhysicsBodyName(GetPhysicsBody(world,i))
Next

; The next player's turn starts when all is still.
If CountAwakePhysicsBodies(world)=0 Then Print "Your turn"

; A blast 20 m across, under the stone.
stone=FindPhysicsBody(world,"stone")
PhysicsExplosion world,PhysicsBodyX(stone),PhysicsBodyY(stone)-1,0,20,15

; Deal with a mistake in the program, instead of stopping.
mode=GetPhysicsErrorMode()
PhysicsErrorMode 2
If PhysicsBodySphere(stone,-1)=0 Then Print PhysicsError()
PhysicsErrorMode mode

; Joints and spins use radians; entities use degrees.
Print PhysicsRadians(180)+" "+PhysicsDegrees(Pi)

; Try something, and take it back.
undo=CreatePhysicsSnapshot(world)
StepPhysics world
RestorePhysicsSnapshot world,undo
FreePhysicsSnapshot undo

; Look ahead in a copy, leaving the real world alone.
future=CopyPhysicsWorld(world)
StepPhysics future,0.5
FreePhysicsWorld future

; A saved world comes back bit for bit.
SavePhysicsWorld world,"moon.tumble"
loaded=LoadPhysicsWorld("moon.tumble")
Print PhysicsWorldHash(loaded)=PhysicsWorldHash(world)

; Record a second.
StartPhysicsRecording world,"second.tumble"
For frame=1 To 60 : StepPhysics world : Next
StopPhysicsRecording world

; Open a log, and find a body in its last world.
replay=OpenPhysicsReplay("second.tumble")
ghost=FindPhysicsBody(PhysicsReplayWorld(replay,CountPhysicsReplayWorlds(replay)),"stone")

; Play it to the end, checking each step.
While StepPhysicsReplay(replay) : Wend
If PhysicsReplayDivergence(replay)=0 Then Print "It ends at "+PhysicsBodyY(ghost)

; Go to the middle, and play a frame at half speed.
SeekPhysicsReplay replay,PhysicsReplayLength(replay)/2
UpdatePhysicsReplay replay,0.5/60
Print PhysicsReplayFrame(replay)

; Freeing a replay frees its worlds.
FreePhysicsReplay replay
Print PhysicsExists(ghost)

; A dump holds as text what it cannot spell out, and uses it like this.
Function CarryOn(state$,terrain$,commands$)
	later=UnpackPhysicsWorld(state)
	PhysicsBodyHeightfield CreatePhysicsBody(later,0,PHYSICS_STATIC),UnpackPhysicsGeometry(terrain),257
	RunPhysicsCommands later,commands
End Function
