-- Builds a long string from numbers and letters, then reads it back a character at a time.
-- It goes through table.concat, as Lua programmers would, since appending copies the whole string.
local char, sub = string.char, string.sub
local text, commas = "", 0
for _ = 1, 40 do
  local parts = {}
  for i = 1, 20000 do
    parts[i] = i .. char(97 + i % 26) .. ","
  end
  text = table.concat(parts)
  for i = 1, #text do
    if sub(text, i, i) == "," then commas = commas + 1 end
  end
end
print(#text .. " " .. commas)
