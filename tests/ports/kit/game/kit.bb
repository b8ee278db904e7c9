; Uses one of each kind of file that a game has, named as Blitz3D programs name them, and prints what it finds.
Include "Lib\Runs.bb"
Graphics3D 200,200,0,2
words$=CommandLine()
runs=CountRun()

PositionEntity CreateCamera(),0,0,-2
EntityFX LoadMesh("..\art\Wall.obj"),1+16
RenderWorld
model$=Right(Hex(ReadPixel(100,100,BackBuffer())),6)

art$="..\art\"
DrawImage LoadImage(art+"café.png"),0,0
image$=Right(Hex(ReadPixel(4,4,BackBuffer())),6)
SetFont LoadFont("Times",30,True)
Flip

Print "words: "+words
Print "run "+runs
Print "model "+model
Print "image "+image
Print "text "+(StringWidth("wide")>30)
Print "sound "+(PlaySound(LoadSound(art+"beep.wav"))<>0)
Print "found "+Instr("ababababc","abc")
