-- Particles that are made, updated in order, and deleted, in an array that is compacted on the way.
local particles, count, total = {}, 0, 0
for frame = 1, 3000 do
  for i = 1, 100 do
    count = count + 1
    particles[count] = {x = 0, speed = i % 7, life = 10 + (frame + i) % 40}
  end
  local kept = 0
  for i = 1, count do
    local p = particles[i]
    p.x = p.x + p.speed
    p.life = p.life - 1
    if p.life == 0 then
      total = total + p.x
    else
      kept = kept + 1
      particles[kept] = p
    end
  end
  count = kept
end
print(total)
