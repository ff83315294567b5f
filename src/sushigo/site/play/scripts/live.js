// @ts-check
/** A live table's page. */

import { coach } from "../../coach/scripts/plugin.js";
import { teaching } from "../../learn/scripts/plugin.js";
import { ratings } from "../../players/scripts/plugin.js";
import { passAndPlay } from "../../room/scripts/cover.js";
import { company } from "../../room/scripts/plugin.js";
import { reactions } from "../../room/scripts/reactions.js";
import { recap } from "../../room/scripts/recap.js";
import { yourTurn } from "../../room/scripts/turn.js";
import { practice } from "../../study/scripts/practice/plugin.js";
import { connect } from "./connection.js";
import { nextOpponent } from "./setup/next-step.js";
import { pastBreakdowns } from "./table/count.js";
import { startTable } from "./table/main.js";
import { sharing } from "./table/share.js";
import { offerSound } from "./table/sound.js";

export const table = startTable({
  transport: connect,
  plugins: [
    offerSound,
    pastBreakdowns,
    passAndPlay,
    recap,
    reactions,
    yourTurn,
    company,
    teaching,
    coach,
    practice,
    ratings,
    nextOpponent,
    sharing,
  ],
});
