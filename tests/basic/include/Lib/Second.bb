Const FROM_SECOND = 7
Print "second"
