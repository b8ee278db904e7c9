; Names start from this file's folder, in any case and with either slash, and a file comes in only once.
Include "INCLUDE\lib\first.bb" ;> second
;> first
Include "include/Lib/Second.bb"
Include "include.bb"
Print Twice(FROM_SECOND) ;> 14
