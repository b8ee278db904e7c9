-- Four light planets round a sun. The result is rounded until single and double precision agree.
local BODY_COUNT <const>, DT <const> = 5, 0.01
local sqrt = math.sqrt
local bodies = {}

local function advance()
  for i = 1, BODY_COUNT do
    local a = bodies[i]
    for k = i + 1, BODY_COUNT do
      local b = bodies[k]
      local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
      local squared = dx * dx + dy * dy + dz * dz
      local scale = DT / (squared * sqrt(squared))
      local pull = b.mass * scale
      a.vx = a.vx - dx * pull; a.vy = a.vy - dy * pull; a.vz = a.vz - dz * pull
      pull = a.mass * scale
      b.vx = b.vx + dx * pull; b.vy = b.vy + dy * pull; b.vz = b.vz + dz * pull
    end
    a.x = a.x + DT * a.vx; a.y = a.y + DT * a.vy; a.z = a.z + DT * a.vz
  end
end

local p
for i = 1, BODY_COUNT do
  p = {x = 0.0, y = 0.0, z = 0.0, vx = 0.0, vy = 0.0, vz = 0.0, mass = 1.0}
  bodies[i] = p
  if i > 1 then p.mass = 0.000001; p.x = i * i + 0.0; p.z = 0.1; p.vy = 1.0 / i end
end
for _ = 1, 150000 do
  advance()
end
print(math.floor(p.x + 0.5) .. " " .. math.floor(p.y + 0.5))
