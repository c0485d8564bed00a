// The server has @xterm/xterm's module at this path.
export { Terminal, IBufferCell } from "@xterm/xterm";
