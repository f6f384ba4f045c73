// One process runs all the tests, so that they share the browsers.

import "./board.js";
import "./files.js";
import "./game.js";
import "./keeping.js";
import "./phone.js";
