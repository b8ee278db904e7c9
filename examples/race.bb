; Laps of a circuit, against the ghost of your best one.
; The ghost is a copy of the world as that lap began, driven by the same keys, so it goes the same way bit for bit.
Graphics3D 960,600,0,2
AppTitle "Tumble: race"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"
Include "parts/circuit.bb"
BuildCircuit world

Const LONGEST_LAP=60*180, PUFFS=80
Type Lap
	Field start, steps ; a copy of the world, and its length
	Field throttle[LONGEST_LAP], steer[LONGEST_LAP], handbrake[LONGEST_LAP], rescue[LONGEST_LAP]
End Type

model=CreateCube() : FitMesh model,-0.9,-0.3,-2,1.8,0.55,4 : Tint model,$E03828
Global car=CreatePhysicsCar(world,model,1100)
FitMesh model,-0.7,-0.25,-1.7,1.4,0.45,3.7 ; slimmer than its box, to show the wheels
cabin=CreateCube(model) : FitMesh cabin,-0.6,0.2,-1,1.2,0.4,1.6 : Tint cabin,$283848
body=PhysicsVehicleBody(car) : PhysicsBodyName body,"car"
PhysicsVehicleEngine car,1.6*GetPhysicsVehicleEngine(car,1),6500
For i=1 To 4
	wheel=GetPhysicsWheel(car,i)
	PhysicsWheelGrip wheel,1.3,1.3*GetPhysicsWheelGrip(wheel,2)
Next
PhysicsVehicleBrakes car,1.3*GetPhysicsVehicleBrakes(car,1),1.3*GetPhysicsVehicleBrakes(car,2)

ghost_model=CopyEntity(model) : Fade ghost_model : HideEntity ghost_model
Dim puff(PUFFS-1) : Dim puff_age(PUFFS-1)
For i=0 To PUFFS-1
	puff(i)=CreateSphere(4) : EntityFX puff(i),1 : HideEntity puff(i)
Next

Global place=-3 ; the point of the circuit that the car has reached, counted from the line
Rescue body,place
PositionEntity camera,EntityX(model),3,EntityZ(model)-8
Local lap.Lap, best.Lap
While Not KeyHit(1)
	throttle=KeyDown(200)-KeyDown(208) : steer=KeyDown(203)-KeyDown(205) : handbrake=KeyDown(57)
	rescued=KeyHit(19)*(POINTS+place) ; 0 for none
	Drive body,throttle,steer,handbrake,rescued
	If lap<>Null
		n=lap\steps
		If n<LONGEST_LAP Then lap\throttle[n]=throttle : lap\steer[n]=steer : lap\handbrake[n]=handbrake : lap\rescue[n]=rescued
		If ghost
			If n<best\steps Then Drive ghost,best\throttle[n],best\steer[n],best\handbrake[n],best\rescue[n] Else HideEntity ghost_model
		EndIf
		lap\steps=n+1
	EndIf

	place=FollowCircuit(place,EntityX(model),EntityZ(model))
	If place=POINTS Or (place=0 And lap=Null)
		If lap<>Null
			laps=laps+1 : latest=lap\steps
			DebugLog "Lap "+laps+": "+Clock(latest)
			If best=Null Then record=LONGEST_LAP Else record=best\steps
			If latest<record Then beaten.Lap=best : best=lap Else beaten=lap
			If beaten<>Null Then FreePhysicsWorld beaten\start : Delete beaten
		EndIf
		place=0
		lap=New Lap : lap\start=CopyPhysicsWorld(world)
		If ghost Then FreePhysicsWorld PhysicsBodyWorld(ghost)
		If best<>Null
			ghost=FindPhysicsBody(CopyPhysicsWorld(best\start),"car")
			AttachPhysicsEntity ghost,ghost_model : ShowEntity ghost_model
		EndIf
	EndIf

	Smoke
	Chase camera,model
	RenderWorld
	Color 255,255,255
	Text 10,10,"Arrows: drive    Space: handbrake    R: back on the road    Esc: quit"
	If lap<>Null Then Text 10,40,"Lap "+(laps+1)+"   "+Clock(lap\steps)
	If laps Then Text 10,60,"Last    "+Clock(latest)
	If best<>Null Then Text 10,80,"Best    "+Clock(best\steps)
	If PhysicsVehicleGear(car)<0 Then gear$="R" Else gear=PhysicsVehicleGear(car)
	Text 780,550,Int(Abs(PhysicsVehicleSpeed(car))*3.6)+" km/h    gear "+gear
	Rect 780,572,160,12,False : Rect 780,572,160*PhysicsVehicleRPM(car)/6500,12
	Flip
Wend

; One step of the player's world, or of the ghost's.
Function Drive(body,throttle,steer,handbrake,rescued)
	If rescued Then Rescue body,rescued-POINTS
	DrivePhysicsVehicle FindPhysicsVehicle(body),throttle,steer,0,handbrake
	StepPhysics PhysicsBodyWorld(body)
End Function

Function Rescue(body,point)
	PhysicsBodyPosition body,CircuitX(point),CircuitY(point)+0.7,CircuitZ(point)
	PhysicsBodyRotation body,0,CircuitYaw(point),0
	PhysicsBodyVelocity body,0,0,0
	PhysicsBodyAngularVelocity body,0,0,0
End Function

; The camera trails the car as if on a rope, so that a slide is seen from the side.
Function Chase(camera,model)
	dx#=EntityX(camera)-EntityX(model) : dz#=EntityZ(camera)-EntityZ(model)
	TFormVector 0,0,-0.25,model,0
	dx=dx+TFormedX() : dz=dz+TFormedZ()
	rope#=7/Max(Sqr(dx*dx+dz*dz),0.1)
	PositionEntity camera,EntityX(model)+dx*rope,Lerp(EntityY(camera),EntityY(model)+2.4,0.2),EntityZ(model)+dz*rope
	PointEntity camera,model : TurnEntity camera,-11,0,0
End Function

; Each puff belongs to one wheel, and starts again there when it has faded and the tyre is skidding.
Function Smoke()
	For i=0 To PUFFS-1
		wheel=GetPhysicsWheel(car,1+i Mod 4)
		If puff_age(i)
			puff_age(i)=(puff_age(i)+1) Mod 40
			size#=0.2+puff_age(i)*0.02
			ScaleEntity puff(i),size,size,size : TranslateEntity puff(i),0,0.02,0 : EntityAlpha puff(i),0.3-puff_age(i)*0.0075
			If puff_age(i)=0 Then HideEntity puff(i)
		ElseIf Rnd(12)<PhysicsWheelSkid(wheel)-0.2
			PositionEntity puff(i),PhysicsWheelX(wheel),PhysicsWheelY(wheel)-0.2,PhysicsWheelZ(wheel)
			ScaleEntity puff(i),0.2,0.2,0.2 : EntityAlpha puff(i),0.3 : ShowEntity puff(i) : puff_age(i)=1
		EndIf
	Next
End Function

Function Fade(entity)
	EntityColor entity,255,255,255 : EntityAlpha entity,0.35
	For i=1 To CountChildren(entity) : Fade GetChild(entity,i) : Next
End Function

Function Clock$(steps)
	Return steps/60+"."+Right("0"+steps*100/60 Mod 100,2)
End Function
