-- Neovim's own client at work on main.bb and "my lib.bb" in the current folder. Prints a line for each answer.
local function say(...) io.stdout:write(table.concat({...}, " "), "\n") end

local function run()
  vim.o.hidden = true
  local id = vim.lsp.start_client({cmd = {os.getenv("TUMBLE"), "lsp"}, flags = {debounce_text_changes = 0}})
  local client = vim.lsp.get_client_by_id(id)
  assert(vim.wait(30000, function() return client.initialized end))
  local function open(name)
    vim.cmd("edit " .. vim.fn.fnameescape(name))
    vim.lsp.buf_attach_client(0, id)
    return vim.api.nvim_get_current_buf()
  end
  local main = open("main.bb")
  local function ask(method, line, column)
    local place = {textDocument = {uri = vim.uri_from_bufnr(main)}, position = {line = line, character = column}}
    return client.request_sync("textDocument/" .. method, place, 30000, main).result
  end
  -- Answers come in order, so one to any question shows that the diagnostics have arrived.
  local function diagnose(buffer)
    ask("hover", 0, 0)
    for _, d in ipairs(vim.diagnostic.get(buffer)) do say("problem", d.severity, d.lnum, d.col, d.message) end
    say("checked")
  end
  local function define(line, column)
    local to = ask("definition", line, column)
    say("defined", vim.fn.fnamemodify(vim.uri_to_fname(to.uri), ":t"), to.range.start.line, to.range.start.character)
  end
  local function type_line(text) vim.api.nvim_buf_set_lines(main, 1, 2, true, {text}) end
  local function sign(text)
    type_line(text)
    local help = ask("signatureHelp", 1, #text)
    local signature = help.signatures[1]
    local ends = signature.parameters[help.activeParameter + 1].label
    say("signature", signature.label, "at", signature.label:sub(ends[1] + 1, ends[2]))
  end
  local function complete(text, ...)
    type_line(text)
    local counts = {}
    for _, item in ipairs(ask("completion", 1, #text)) do counts[item.label] = (counts[item.label] or 0) + 1 end
    for _, label in ipairs({...}) do say("offers", label, counts[label] or 0) end
  end

  diagnose(main)
  define(2, 6) define(2, 2) define(3, 2) define(3, 10) define(5, 8) define(7, 6)
  say("hover", (ask("hover", 3, 7).contents.value))
  type_line("PhysicsBodyAngle 1,2")
  say("hover", (ask("hover", 1, 3).contents.value:match("[^\n]*$")))
  type_line('Print "😀" : PhysicsBodyBounce 1')
  diagnose(main)
  sign('If a Then PhysicsBodySphere Max(1,2),(1+')
  sign('Print "a,b"+Twice(1,')
  complete("x=(Tw", "Twice", "Later", "PhysicsBodyBox", "PHYSICS_STATIC", "While", "fuel")
  complete("p\\", "fuel", "Twice")
  type_line("")
  local library = open("my lib.bb")
  diagnose(library)
  vim.api.nvim_buf_set_lines(library, 0, 1, true, {"Function Twice(n#)"})
  diagnose(main)
end

local is_fine, problem = pcall(run)
if not is_fine then say(problem) end
vim.cmd("qall!")
