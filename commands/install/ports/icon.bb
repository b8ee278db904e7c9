; Writes tumble.ico: a tilted crate, as the one uncompressed bitmap that `tumble pack --icon` knows how to replace.
Const SIDE=256, PIXEL_BYTES=SIDE*SIDE*4, MASK_BYTES=SIDE*SIDE/8, HEADER_BYTES=40
file=WriteFile("tumble.ico")

; The directory, with one entry. A side of 0 means 256.
WriteShort file,0 : WriteShort file,1 : WriteShort file,1
WriteInt file,0 : WriteShort file,1 : WriteShort file,32
WriteInt file,HEADER_BYTES+PIXEL_BYTES+MASK_BYTES : WriteInt file,22

; The bitmap's height counts the mask too.
WriteInt file,HEADER_BYTES : WriteInt file,SIDE : WriteInt file,2*SIDE : WriteShort file,1 : WriteShort file,32
WriteInt file,0 : WriteInt file,PIXEL_BYTES
For i=1 To 4 : WriteInt file,0 : Next

For y=-SIDE/2 To SIDE/2-1
	For x=-SIDE/2 To SIDE/2-1
		across#=x*Cos(20)+y*Sin(20) : up#=y*Cos(20)-x*Sin(20)
		reach#=Abs(across) : If Abs(up)>reach Then reach=Abs(up)
		cover#=96-reach
		If cover<0 Then cover=0
		If cover>1 Then cover=1
		If reach>72 Or Abs(across-up)<16 Then paint=$A8642A Else paint=$E8B064
		WriteInt file,(Int(255*cover) Shl 24) Or paint
	Next
Next
For i=1 To MASK_BYTES : WriteByte file,0 : Next
CloseFile file
