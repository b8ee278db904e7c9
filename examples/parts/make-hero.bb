; Models, rigs and animates the hero, and saves him as a .b3d file:
;   tumble run make-hero.bb --headless -- hero.b3d [SIDES]
; He is 1.8 m tall, stands on the origin and faces +Z. Frames 0-120 idle, 130-170 walk, 180-200 jump.
Const HIPS=0,CHEST=1,HEAD=2,ARM=3,FOREARM=4,THIGH=5,SHIN=6,FOOT=7
Const MIRRORED=5 ; a left bone's number is so much above the right one's
Const BONES=13,FRAMES=200

Type Vertex
	Field x#,y#,z#,rgb,bone,other,share#
End Type
Type Face
	Field a,b,c
End Type
Dim name$(BONES),above(BONES),bx#(BONES),by#(BONES),starts(BONES+4)
Global file,depth,vertices,sides=12

path$=CommandLine()
If Instr(path," ") Then sides=Mid(path,Instr(path," ")+1) : path=Left(path,Instr(path," ")-1)
If path="" Then path="hero.b3d"

; The skeleton: each bone's name, parent and place.
Data "hips",-1,0,0.98, "chest",HIPS,0,1.12, "head",CHEST,0,1.52
Data "arm",CHEST,0.235,1.43, "forearm",ARM,0.26,1.15
Data "thigh",HIPS,0.095,0.92, "shin",THIGH,0.1,0.51, "foot",SHIN,0.1,0.09
For b=HIPS To FOOT
	Read name(b),above(b),bx(b),by(b)
	If b>=ARM
		m=b+MIRRORED
		name(m)="left_"+name(b) : name(b)="right_"+name(b)
		above(m)=Sided(above(b),-1) : bx(m)=-bx(b) : by(m)=by(b)
	EndIf
Next

; The skin: tubes, each a count and then rings from the bottom up.
; A ring is x,y,z, half its width and depth, a colour, two bones and the second one's share.
Const SKIN=$F0C09A,SHIRT=$E0553C,BELT=$40302A,JEANS=$35558F,BOOTS=$5A3A24,HAIR=$6B3F1D
.trunk
Data 9, 0,0.86,0,0.06,0.05,JEANS,HIPS,HIPS,0, 0,0.92,0,0.175,0.12,JEANS,HIPS,HIPS,0, 0,1.03,0,0.165,0.115,JEANS,HIPS,HIPS,0
Data 0,1.04,0,0.17,0.12,BELT,HIPS,HIPS,0, 0,1.08,0,0.165,0.115,BELT,HIPS,CHEST,0.2, 0,1.1,0,0.16,0.11,SHIRT,HIPS,CHEST,0.6
Data 0,1.32,0,0.19,0.125,SHIRT,CHEST,CHEST,0, 0,1.46,0,0.2,0.1,SHIRT,CHEST,CHEST,0, 0,1.51,0,0.06,0.06,SHIRT,CHEST,CHEST,0
Data 8, 0,1.49,0,0.05,0.05,SKIN,CHEST,CHEST,0, 0,1.55,0,0.05,0.05,SKIN,CHEST,HEAD,0.7, 0,1.57,0.015,0.08,0.09,SKIN,HEAD,HEAD,0
Data 0,1.65,0.01,0.105,0.115,SKIN,HEAD,HEAD,0, 0,1.71,0.01,0.105,0.115,SKIN,HEAD,HEAD,0, 0,1.715,0,0.115,0.13,HAIR,HEAD,HEAD,0
Data 0,1.77,0,0.095,0.11,HAIR,HEAD,HEAD,0, 0,1.8,0,0.04,0.05,HAIR,HEAD,HEAD,0
.limbs
Data 9, 0.27,0.78,0.01,0.015,0.025,SKIN,FOREARM,FOREARM,0, 0.27,0.85,0.01,0.035,0.05,SKIN,FOREARM,FOREARM,0
Data 0.27,0.91,0,0.03,0.033,SKIN,FOREARM,FOREARM,0, 0.262,1.09,0,0.046,0.046,SKIN,FOREARM,FOREARM,0
Data 0.26,1.15,0,0.044,0.044,SKIN,ARM,FOREARM,0.5, 0.255,1.22,0,0.048,0.048,SKIN,ARM,ARM,0, 0.255,1.23,0,0.058,0.06,SHIRT,ARM,ARM,0
Data 0.24,1.42,0,0.062,0.066,SHIRT,ARM,ARM,0, 0.2,1.475,0,0.04,0.05,SHIRT,ARM,CHEST,0.4
Data 8, 0.1,0.08,0,0.05,0.055,BOOTS,SHIN,FOOT,0.6, 0.1,0.24,0,0.058,0.062,BOOTS,SHIN,SHIN,0, 0.1,0.25,0,0.054,0.058,JEANS,SHIN,SHIN,0
Data 0.1,0.44,0,0.064,0.068,JEANS,SHIN,SHIN,0, 0.1,0.51,0,0.066,0.07,JEANS,THIGH,SHIN,0.5, 0.1,0.58,0,0.07,0.075,JEANS,THIGH,THIGH,0
Data 0.095,0.84,0,0.086,0.1,JEANS,THIGH,THIGH,0, 0.085,0.96,0,0.075,0.09,JEANS,THIGH,HIPS,0.6
Data 3, 0.1,0,0.05,0.06,0.135,BOOTS,FOOT,FOOT,0, 0.1,0.05,0.05,0.06,0.135,BOOTS,FOOT,FOOT,0, 0.1,0.11,0,0.05,0.06,BOOTS,FOOT,FOOT,0
Data 3, 0.042,1.655,0.11,0.006,0.006,BELT,HEAD,HEAD,0, 0.042,1.67,0.11,0.015,0.012,BELT,HEAD,HEAD,0, 0.042,1.685,0.11,0.006,0.006,BELT,HEAD,HEAD,0
Restore trunk : Tube 1 : Tube 1
For side=-1 To 1 Step 2
	Restore limbs : Tube side : Tube side : Tube side : Tube side
Next

file=WriteFile(path)
Chunk "BB3D" : WriteInt file,1
Chunk "BRUS" : WriteInt file,0 : WriteByte file,0
For i=1 To 4 : WriteFloat file,1 : Next
WriteFloat file,0 : WriteInt file,1 : WriteInt file,2 ; its colours come from the vertices
EndChunk
Node "hero",0,0
Chunk "MESH" : WriteInt file,0
Chunk "VRTS" : WriteInt file,2 : WriteInt file,0 : WriteInt file,0
For v.Vertex=Each Vertex
	WriteVector v\x,v\y,v\z
	WriteVector (v\rgb Shr 16)/255.0,(v\rgb Shr 8 And 255)/255.0,(v\rgb And 255)/255.0 : WriteFloat file,1
Next
EndChunk
Chunk "TRIS" : WriteInt file,-1
For f.Face=Each Face : WriteInt file,f\a : WriteInt file,f\b : WriteInt file,f\c : Next
EndChunk : EndChunk
Chunk "ANIM" : WriteInt file,0 : WriteInt file,FRAMES : WriteFloat file,60 : EndChunk
WriteBone HIPS,0,0
EndChunk : EndChunk
CloseFile file

Function Sided(bone,side)
	Return bone+(side<0 And bone>=ARM)*MIRRORED
End Function

Function AddFace(a,b,c)
	f.Face=New Face : f\a=a : f\b=b : f\c=c
End Function

Function Tube(side)
	Read rings
	For ring=1 To rings
		Read x#,y#,z#,wide#,deep#,rgb,bone,other,share#
		For i=0 To sides-1
			v.Vertex=New Vertex
			v\x=side*x+wide*Sin(360.0*i/sides) : v\y=y : v\z=z+deep*Cos(360.0*i/sides)
			v\rgb=rgb : v\bone=Sided(bone,side) : v\other=Sided(other,side) : v\share=share
			a=vertices+i : b=vertices+(i+1) Mod sides
			If ring>1 Then AddFace a-sides,b-sides,b : AddFace a-sides,b,a
			If ring=1 And i>0 And i<sides-1 Then AddFace vertices,b,a
			If ring=rings And i>0 And i<sides-1 Then AddFace vertices,a,b
		Next
		vertices=vertices+sides
	Next
End Function

; In degrees: how far a bone swings back at a frame, or if it points up, forward.
Function Swing#(bone,frame)
	phase#=(frame-130)*9
	If bone>FOOT Then bone=bone-MIRRORED : phase=phase+180
	walking=frame>=130 And frame<=170 : jumping#=(frame>=180)*(0.5+(frame-180)/40.0) : breath#=(frame<=120)*Sin(frame*3)
	Select bone
		Case CHEST Return walking*6+breath*1.5+jumping*10
		Case HEAD Return -walking*4-breath*2-jumping*10
		Case ARM Return walking*32*Cos(phase)+breath*2-jumping*60
		Case FOREARM Return -12-walking*(25-15*Cos(phase))-jumping*45
		Case THIGH Return -walking*(8+32*Cos(phase))-jumping*(40+20*Cos(phase-(frame-130)*9))
		Case SHIN Return walking*(32-30*Sin(phase+15))+jumping*70
		Case FOOT Return walking*(-4-10*Cos(phase))+jumping*15
	End Select
End Function

Function WriteBone(bone,x#,y#)
	Node name(bone),bx(bone)-x,by(bone)-y
	Chunk "BONE"
	For v.Vertex=Each Vertex
		weight#=(v\bone=bone)*(1-v\share)+(v\other=bone)*v\share
		If weight>0 Then WriteInt file,index : WriteFloat file,weight
		index=index+1
	Next
	EndChunk
	Chunk "KEYS" : WriteInt file,5 ; positions and rotations
	For frame=0 To FRAMES Step 2
		dip#=(bone=HIPS And frame>=130 And frame<=170)*(0.035+0.025*Cos((frame-130)*18))
		WriteInt file,frame : WriteVector bx(bone)-x,by(bone)-y-dip,0
		WriteFloat file,Cos(Swing(bone,frame)/2) : WriteVector -Sin(Swing(bone,frame)/2),0,0
	Next
	EndChunk
	For b=0 To BONES-1
		If above(b)=bone Then WriteBone b,bx(bone),by(bone)
	Next
	EndChunk
End Function

Function Node(title$,x#,y#)
	Chunk "NODE" : WriteLetters title+Chr(0)
	WriteVector x,y,0 : WriteVector 1,1,1 : WriteFloat file,1 : WriteVector 0,0,0
End Function

Function Chunk(tag$)
	WriteLetters tag : WriteInt file,0
	depth=depth+1 : starts(depth)=FilePos(file)
End Function

Function EndChunk()
	at=FilePos(file)
	SeekFile file,starts(depth)-4 : WriteInt file,at-starts(depth) : SeekFile file,at
	depth=depth-1
End Function

Function WriteLetters(letters$)
	For i=1 To Len(letters) : WriteByte file,Asc(Mid(letters,i,1)) : Next
End Function

Function WriteVector(x#,y#,z#)
	WriteFloat file,x : WriteFloat file,y : WriteFloat file,z
End Function
