import { html, render } from 'lit-html';
import type { Hit } from 'sweepcast';
import { kindOf, SHAPE_KINDS } from '../colliders/catalogue.ts';
import type { Entry } from '../colliders/entry.ts';
import { editorShortcuts, toolbar } from '../editor/commands.ts';
import { Editor } from '../editor/editor.ts';
import { Files } from '../editor/files.ts';
import { Inspector } from '../editor/inspector.ts';
import { Library } from '../editor/library.ts';
import { Outline } from '../editor/outline.ts';
import type { SceneContext, SceneDefinition } from '../scene.ts';
import { type Button, button } from '../ui/parts.ts';

const TOOL_HINTS = {
  rectangle: 'Drag a rectangle to select. Switch it off to orbit.',
  lasso: 'Draw round what you want to select. Switch it off to orbit.',
  measure: 'Click two points. They snap to corners and edges.',
};

export default {
  title: 'Editor',
  hint: 'Click a shape and drag its arrows into another, or drop in a model.',
  order: 10,
  open(context) {
    const { stage, parameters, signal } = context;
    const editor = new Editor(stage, signal);
    const library = new Library(editor, signal);
    const files = new Files(library);
    const link = parameters.get('scene');
    if (link !== null) files.openLink(link);
    // Nothing can be edited until the stored scene has been read.
    let update = (_seconds: number) => {};
    library.ready.then(() => {
      if (!signal.aborted) update = createInterface(context, editor, files);
    });

    return {
      shortcuts: editorShortcuts(editor, files.buttons()),
      onDrop: (dropped) => files.take(dropped),
      update: (seconds) => update(seconds),
    };
  },
} satisfies SceneDefinition;

/** Returns the work of each frame. */
function createInterface(context: SceneContext, editor: Editor, files: Files): (seconds: number) => void {
  const showPanels = createPanels(context, editor);
  const filePanel = context.panels.add('File', 'left', 'whole');
  return (seconds) => {
    if (editor.update(seconds)) showPanels();
    context.showHint(hintFor(editor));
    render(toolbar(editor), context.toolbar);
    files.library.update();
    render(html`${files.nameplate()}${buttonGrid(files.buttons())}`, filePanel);
  };
}

/** Returns the way to bring them up to date. */
function createPanels({ panels }: SceneContext, editor: Editor): () => void {
  const adders = SHAPE_KINDS.map((kind) => ({ label: kind.label, icon: kind.icon, run: () => editor.add(kind) }));
  render(buttonGrid(adders), panels.add('Add', 'left', 'adders'));
  const outline = new Outline(panels.add('Scene', 'left', 'colliders'), editor);
  const inspector = new Inspector(panels.add('Inspector', 'right'), editor);
  const log = panels.addText('Events', 'right', 'events');

  let shownHit: Hit | undefined;
  return () => {
    outline.update();
    inspector.update();
    render(editor.log.template(), log);
    const { hit } = editor.selector;
    if (hit && hit !== shownHit) panels.bringForward('Inspector');
    shownHit = hit;
  };
}

/** With none, the scene's own shows. */
function hintFor({ doc, selector }: Editor): string | undefined {
  if (selector.tool) return TOOL_HINTS[selector.tool];
  return doc.sole && surpriseIn(doc.sole.entry);
}

/** Why a collider may not do what the visitor expects of it. */
function surpriseIn(entry: Entry): string | undefined {
  if (!entry.enabled) return 'It is disabled, so nothing touches or picks it.';
  if (entry.layers === 0) return 'It is on no layer, so nothing touches or picks it.';
  if (entry.pickLayers % 2 === 0) return 'The camera sees pick layer 1, so a click misses it.';
  if (entry.pickOnly) return 'It is for picks only, so nothing touches it.';
  if (entry.oneWay) return 'One way is for characters. Pairs and picks meet every side.';
  if (entry.static) return 'It is static, so it ignores other static colliders.';
  return kindOf(entry.type).remark;
}

function buttonGrid(buttons: Button[]): unknown {
  return html`<div class="button-grid">${buttons.map((one) => button(one))}</div>`;
}
