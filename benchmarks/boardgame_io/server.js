'use strict';
// Usage: node server.js SOCKET_FOLDER. It prints its port, and ends when its input closes.
// Library defaults throughout (Sequelize's pool is 5), except that SQL logging is off.
const { Server } = require('boardgame.io/server');
const { PostgresStore } = require('bgio-postgres');
const threes = require('./game');

const db = new PostgresStore({ host: process.argv[2], database: 'trey', username: 'trey', logging: false });

process.stdin.on('end', () => process.exit()).resume();

// run() has no host option, but hands `port` to listen(), which accepts an object.
Server({ games: [threes], db, origins: [] })
  .run({ port: { host: '127.0.0.1', port: 0 } })
  .then(({ appServer }) => {
    appServer.keepAliveTimeout = 0; // the load keeps its connections through Trey's turns
    console.log(String(appServer.address().port));
  });
