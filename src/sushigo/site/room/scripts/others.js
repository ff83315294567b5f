// @ts-check
/** The people who play from other devices. */

import { list } from "../../core/scripts/i18n.js";

/** @param {About} about */
export const onOtherDevices = ({ seats, mine }) =>
  seats.some((seat, at) => seat.kind === "person" && !mine.includes(at));

/** Those of them who have yet to move, and have no bot to do it. @param {About} about */
export const awaitedElsewhere = ({ waiting, seats, mine }) =>
  waiting.filter((at) => seats[at].kind === "person" && !seats[at].stand_in && !mine.includes(at));

/** @param {About} about @param {number[]} seats */
export const namesOf = (about, seats) => list(seats.map((seat) => about.seats[seat].name));
