// @ts-check
/** Renaming, merging, moving and deleting a player. */

import { h } from "../../core/scripts/dom.js";
import { _ } from "../../core/scripts/i18n.js";
import { oneDevice } from "../../core/scripts/site.js";
import { change, faceOf } from "./current.js";
import { actionButton, askAndAct, leave, lookFields, option, showInvitation } from "./forms.js";

/** @import { Here, Player } from "./current.js" */

/** The buttons. @param {Player} player @param {boolean} shared @param {Here} here @param {() => unknown} redraw */
export function managing(player, shared, { players, faces }, redraw) {
  const path = `/${player.id}`;
  const others = players.filter(({ id }) => id !== player.id);

  async function rename() {
    const question = { title: _("Name and face"), body: lookFields(faces, player), label: _("Save") };
    if (await askAndAct(question, (look) => change("PUT", path, look))) redraw();
  }

  async function merge() {
    const options = others.map((other) =>
      option("player", other.id, false, h("span.person", null, faceOf(other), other.name)),
    );
    const body = [
      h("fieldset", null, h("legend", null, _("Who is really {name}?", player)), h("div.choices", null, options)),
      h(
        "p.notice.warn",
        null,
        _(
          "Their games and progress become {name}’s, on every device that has either player. This cannot be undone.",
          player,
        ),
      ),
    ];
    const question = { title: _("Merge two players"), body, label: _("Merge"), danger: true };
    if (await askAndAct(question, (other) => change("POST", `${path}/merge`, other))) location.reload();
  }

  async function move() {
    const warning = _("It works once, and whoever uses it can play as {name} and see their games.", player);
    await showInvitation(`/api/players${path}`, _("Move to another device"), warning);
    redraw();
  }

  /** @param {boolean} everywhere */
  function remove(everywhere) {
    const [title, text, label] = everywhere
      ? [
          _("Delete {name}?", player),
          _(
            "Their rating, history and progress go for good, from every device. The people they played keep those games.",
          ),
          _("Delete"),
        ]
      : [
          _("Take {name} off this device?", player),
          _("Everything stays as it is on their other device."),
          _("Take off this device"),
        ];
    return askAndAct({ title, body: h("p", null, text), label, danger: true }, () =>
      change("DELETE", `${path}?everywhere=${everywhere}`).then(leave),
    );
  }

  return [
    actionButton("rename", _("Name and face"), rename),
    oneDevice
      ? h("a.button", { href: "/data" }, _("Move to another device"))
      : actionButton("move", _("Move to another device"), move),
    others.length > 0 && actionButton("merge", _("Merge two players"), merge),
    shared && actionButton("let-go", _("Take off this device"), () => remove(false)),
    actionButton("delete", _("Delete"), () => remove(true), "danger"),
  ];
}
