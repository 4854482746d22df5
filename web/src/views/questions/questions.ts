// Fetched when one of them is first asked.

import "./unused.ts";
import "./upgrade.ts";
