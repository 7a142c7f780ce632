// The browser's side of browser.h, and keeping the player's files from one visit to the next.
// Emscripten's minifier drops a declaration that destructures, so there is none here.
mergeInto(LibraryManager.library, {
  // Files live in memory, and those that change are copied to IndexedDB, all in one transaction.
  // Another tab has its own copies, so keys and saves have stamps: a tab that has not seen the
  // latest may not write over it.
  $kept__deps: ['$FS', '$ENV'],
  $kept__postset: 'Module.preRun.push(kept.load);',
  $kept: {
    database: null, paths: null, stamps: {}, since: 1,

    load: function () {
      Object.assign(ENV, {LOGNAME: 'player', LANGUAGE: navigator.language, XDG_CACHE_HOME: '/tmp', SDL_VIDEODRIVER: 'emscripten'});
      FS.mkdirTree('/usr/bin/sortie');
      FS.symlink('/usr/bin/sortie', '/proc/self/exe');
      kept.paths = new Set();
      addRunDependency('kept');
      const done = request => new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = reject;
      });
      Promise.resolve().then(() => {
        const opening = indexedDB.open('sortie');
        opening.onupgradeneeded = () => opening.result.createObjectStore('files', {keyPath: 'path'});
        return done(opening);
      }).then(database => done(database.transaction('files').objectStore('files').getAll()).then(files => {
        files.forEach(({path, bytes, stamp}) => {
          kept.stamps[path] = stamp;
          if (bytes) {
            FS.mkdirTree(PATH.dirname(path));
            FS.writeFile(path, bytes);
            FS.chmod(path, 0o600);
            FS.utime(path, 0, 0);
            kept.paths.add(path);
          }
        });
        kept.database = database;
      })).catch(() => Module.warn('unkept')).then(() => removeRunDependency('kept'));
    },

    list: function (folder) {
      return FS.readdir(folder).filter(name => !/^\.\.?$|-shm$/.test(name)).map(name => `${folder}/${name}`)
        .flatMap(path => FS.isDir(FS.stat(path).mode) ? kept.list(path) : [path]);
    },

    store: function () {
      const paths = new Set(kept.list('/home')), since = kept.since, before = kept.paths;
      const changed = [...paths].filter(path => !before.has(path) || FS.stat(path).mtime >= since)
        .concat([...before].filter(path => !paths.has(path)));
      kept.paths = paths;
      kept.since = Date.now() - 100; // a browser's clock may be that coarse
      if (!kept.database || !changed.length) {
        return;
      }
      const transaction = kept.database.transaction('files', 'readwrite'), files = transaction.objectStore('files');
      transaction.onabort = () => {
        if (kept.database) {
          Module.warn(transaction.error ? 'unkept' : 'elsewhere');
        }
        kept.database = null;
      };
      for (const path of new Set(changed.flatMap(path => path.match(/.*\/saves\/|.*\.(?=key$)/) || []))) {
        const seen = kept.stamps[path], stamp = kept.stamps[path] = Math.random();
        files.get(path).onsuccess = ({target: {result}}) =>
          (result && result.stamp) === seen ? files.put({path, stamp}) : transaction.abort();
      }
      for (const path of changed) {
        paths.has(path) ? files.put({path, bytes: FS.readFile(path)}) : files.delete(path);
      }
    },
  },

  $given: {
    pastes: [], files: [], count: 0,

    takeFiles: function (files) {
      for (const file of files) {
        const path = `/tmp/given/${given.count++}/${file.name}`;
        if (file.size > 512 << 20) {
          Module.warn('unread');
          continue;
        }
        file.arrayBuffer().then(bytes => {
          FS.mkdirTree(PATH.dirname(path));
          FS.writeFile(path, new Uint8Array(bytes), {canOwn: true});
          given.files.push(path);
        }, () => Module.warn('unread'));
      }
    },
  },

  // The last two are SDL's, which asks for them in a way that this Emscripten does not know.
  browser_start__deps: ['$kept', '$given', '$dynCall', '$autoResumeAudioContext'],
  browser_start: function (ui) {
    Module.wake = () => ABORT || _page_wake(ui);
    Module.findControl = index => [0, 1].map(axis => _page_find_control(ui, index, axis) / devicePixelRatio);
    setInterval(() => { Module.wake(); kept.store(); }, 500);
    document.addEventListener('visibilitychange', kept.store);
    document.addEventListener('paste', event => given.pastes.push(event.clipboardData.getData('text')));
    document.addEventListener('dragover', event => event.preventDefault());
    document.addEventListener('drop', event => { event.preventDefault(); given.takeFiles(event.dataTransfer.files); });
    addEventListener('hashchange', () => location.reload());
    // SDL would keep these from the browser. And Ctrl, which the game uses, closes a tab with W.
    let holdsCtrl = false;
    for (const kind of ['keydown', 'keypress', 'keyup']) {
      addEventListener(kind, event => {
        const pastes = (event.ctrlKey || event.metaKey) && (event.key === 'v' || event.code === 'KeyV');
        holdsCtrl = event.ctrlKey && event.code !== 'KeyR';
        if (pastes || event.metaKey || event.code === 'F12' || (event.shiftKey && event.code === 'Insert')) {
          event.stopImmediatePropagation();
        }
      }, true);
    }
    addEventListener('beforeunload', event => holdsCtrl && event.preventDefault());
    Module.say(null);
  },

  // A name in brackets, as IPv6 has it, is only for showing.
  browser_server: function () {
    const port = location.port || (location.protocol === 'https:' ? 443 : 80);
    const host = location.hostname.replace(/[\[\]]/g, '').replace(/:/g, '.');
    return allocateUTF8(Module.hasServer ? `sortie://${host}:${port}/${location.hash.slice(1)}` : '');
  },
  browser_link_name: function () { return allocateUTF8(new URLSearchParams(location.search).get('name') || ''); },
  browser_link_has_key: function () { return location.hash.length > 1; },
  browser_take_paste: function () { return allocateUTF8(given.pastes.shift() || ''); },
  browser_take_file: function () { return allocateUTF8(given.files.shift() || ''); },

  browser_download: function (path, name) {
    const href = URL.createObjectURL(new Blob([FS.readFile(UTF8ToString(path))]));
    Object.assign(document.createElement('a'), {href, download: UTF8ToString(name)}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },

  browser_choose_file: function () {
    const input = document.getElementById('files');
    input.onchange = () => { given.takeFiles(input.files); input.value = ''; };
    input.click();
  },

  browser_is_fullscreen: function () { return !!document.fullscreenElement; },
  browser_set_fullscreen: function (isOn) {
    if (document.fullscreenEnabled) {
      (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
    }
  },
  browser_fail: function (why) { Module.say('failed', UTF8ToString(why)); },
});
