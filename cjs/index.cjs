// Hands over the ES module itself, so that `require` and `import` share one copy. Needs Node 20.19 or a bundler.
module.exports = require('../dist/index.js');
