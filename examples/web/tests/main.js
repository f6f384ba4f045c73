// One process runs all the tests, so that they share a browser.

import "./board.js";
import "./files.js";
import "./game.js";
