"""Opens files in a real clangd, as an editor does, and gives what it would underline."""

import json
import subprocess

from harness import SYSTEM_PATH


def diagnostics(clangd, *files):
    """Each error and warning as "FILE:LINE: message". Those about a .clangd count too."""
    command = [clangd, "--background-index=false", "--log=error", "--pch-storage=memory"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    env = {"PATH": SYSTEM_PATH, "HOME": "/nonexistent"}
    with subprocess.Popen(["timeout", "300", *command], env=env, **pipes) as server:

        def send(method, params, **more):
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        send("initialize", {"capabilities": {}}, id=1)
        for file in files:
            document = {"uri": file.as_uri(), "languageId": "cuda", "version": 1, "text": file.read_text()}
            send("textDocument/didOpen", {"textDocument": document})
        found, waiting = [], len(files)
        while waiting:
            length = int(server.stdout.readline().split(b":")[1])
            server.stdout.readline()
            message = json.loads(server.stdout.read(length))
            if message.get("method") != "textDocument/publishDiagnostics":
                continue
            name = message["params"]["uri"].rsplit("/", 1)[1]
            waiting -= name != ".clangd"
            for each in message["params"]["diagnostics"]:
                if each["severity"] <= 2:
                    found.append(
                        f"{name}:{each['range']['start']['line'] + 1}: {each['message']} [{each.get('code')}]"
                    )
        send("shutdown", None, id=2)
        send("exit", None)
        server.stdout.read()
    return found
