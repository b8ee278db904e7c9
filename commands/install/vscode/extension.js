// Starts `tumble lsp`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: vscode.workspace.getConfiguration("tumble").get("path"), args: ["lsp"] };
  client = new LanguageClient("tumble", "Tumble", server, { documentSelector: [{ language: "tumble" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
