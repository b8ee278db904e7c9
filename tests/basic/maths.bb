; Maths, and Blitz3D's random numbers.
Print Sin(30) + " " + Cos(180) + " " + Tan(45) + " " + Sin(180) ;> 0.5 -1.0 1.0 0.0
Print ASin(1) + " " + ACos(0.5) + " " + ATan(1) + " " + ATan2(1, -1) ;> 90.0 60.0 45.0 135.0
Print Sqr(16) + " " + Sqr(-1) + " " + ASin(2) ;> 4.0 NaN NaN
Print Exp(1) + " " + Log(Exp(2)) + " " + Log10(1000) + " " + Log(0) ;> 2.71828 2.0 3.0 -Infinity
Print 2 ^ 0.5 + " " + (-2) ^ 3 + " " + 10 ^ -2 ;> 1.41421 -8.0 0.01
Print Tan(90) > 1000000 And Tan(90) < 100000000 ;> 1
Print Min(2, -3) + " " + Max(2, -3.5) ;> -3.0 2.0
Print Clamp(5, 0, 1) + " " + Clamp(-5, 0, 1) + " " + Clamp(0.5, 1, 0) ;> 1.0 0.0 0.5
Print Lerp(10, 20, 0.25) + " " + Lerp(10, 20, 2) + " " + Lerp(100000000, 1, 1) ;> 12.5 30.0 1.0

Print RndSeed() ;> 4660
Print Rand(100) + " " + Rand(100) + " " + Rand(100) ;> 36 75 32

; From the seed 1 the state becomes 48271, so r is 48271.5 / 65536.
SeedRnd 0
Print RndSeed() ;> 1
Print Rnd(0, 1) + " " + RndSeed() ;> 0.736565 48271
SeedRnd -1
Print Rnd(0, 1) <> Rnd(0, 1) ;> 1
SeedRnd $80000001
Print Rnd(5) ;> 1.31718
SeedRnd 1
Print Rand(20, 11) ;> 18
SeedRnd 1
Print Rand($80000000, $7FFFFFFF) ;> 1016037376
