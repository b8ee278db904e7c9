-- The sieve of Eratosthenes, several times over.
local LAST_NUMBER <const> = 1000000
local is_composite, count = {false}, 0
for _ = 1, 15 do
  for i = 2, LAST_NUMBER do
    is_composite[i] = false
  end
  count = 0
  for i = 2, LAST_NUMBER do
    if not is_composite[i] then
      count = count + 1
      for multiple = i + i, LAST_NUMBER, i do
        is_composite[multiple] = true
      end
    end
  end
end
print(count)
