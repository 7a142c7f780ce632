// The browser's WebSocket, for dial.c.
mergeInto(LibraryManager.library, {
  // `pages` has the page of each server of a shared world, by its address.
  $line: {socket: null, inbox: [], pages: {}},

  socket_close__deps: ['$line'],
  socket_close: function () {
    if (line.socket) {
      line.socket.onopen = line.socket.onclose = line.socket.onmessage = null;
      line.socket.close();
    }
    line.socket = null;
    line.inbox = [];
  },

  socket_open__deps: ['$line', 'socket_close'],
  socket_open: function (address) {
    const OPENED = -1, CLOSED = -2, name = UTF8ToString(address);
    const arrive = what => { line.inbox.push(what); Module.wake(); };
    _socket_close();
    try {
      const url = new URL('play', name ? line.pages[name] : location);
      line.socket = new WebSocket(url.href.replace(/^http/, 'ws'));
    } catch (unreachable) {
      line.inbox.push(CLOSED);
      return;
    }
    line.socket.binaryType = 'arraybuffer';
    line.socket.onopen = () => arrive(OPENED);
    line.socket.onclose = () => arrive(CLOSED);
    line.socket.onmessage = ({data}) => {
      if (typeof data === 'string') {
        line.pages = Object.fromEntries(data.split('\n').map(row => row.split(' ')));
      } else {
        arrive(new Uint8Array(data));
      }
    };
  },

  socket_send: function (message, size) {
    if (line.socket && line.socket.readyState === WebSocket.OPEN) {
      line.socket.send(HEAPU8.slice(message, message + size));
    }
  },

  socket_take: function (room, capacity) {
    const next = line.inbox.shift() || 0;
    if (typeof next === 'number') {
      return next;
    }
    HEAPU8.set(next.subarray(0, capacity), room);
    return Math.min(next.length, capacity);
  },
});
