import { html, nothing, render } from 'lit-html';
import type { Hit } from 'sweepcast';
import { kindOf, SHAPE_KINDS } from '../colliders/catalogue.ts';
import type { Entry } from '../colliders/entry.ts';
import { Autosave, loadStoredScene } from '../editor/autosave.ts';
import { editorShortcuts, toolbar } from '../editor/commands.ts';
import { Editor } from '../editor/editor.ts';
import { exampleScene, Files } from '../editor/files.ts';
import { Inspector } from '../editor/inspector.ts';
import { Outline } from '../editor/outline.ts';
import type { SceneContext, SceneDefinition } from '../scene.ts';
import { type Button, button } from '../ui/parts.ts';

export default {
  title: 'Editor',
  hint: 'Drag one shape into another, or drop in a .glb, .gltf or .obj.',
  order: 10,
  open(context) {
    const { stage, parameters, signal } = context;
    const stored = loadStoredScene();
    const editor = new Editor(stage, stored?.scene ?? exampleScene(), signal);
    const autosave = new Autosave(editor, stored?.text, signal);
    const files = new Files(editor, autosave, signal);
    const showPanels = createPanels(context, editor);
    const filePanel = context.panels.add('File', 'left', 'whole');
    const link = parameters.get('scene');
    if (link !== null) files.openLink(link);

    return {
      shortcuts: editorShortcuts(editor, files.buttons()),
      onDrop: (dropped) => files.take(dropped),
      update(seconds) {
        if (editor.update(seconds)) showPanels();
        context.showHint(hintFor(editor));
        render(toolbar(editor), context.toolbar);
        autosave.keepEdits();
        render(fileButtons(files), filePanel);
      },
    };
  },
} satisfies SceneDefinition;

/** Returns the way to bring them up to date. */
function createPanels({ panels }: SceneContext, editor: Editor): () => void {
  const adders = SHAPE_KINDS.map((kind) => ({ label: kind.label, icon: kind.icon, run: () => editor.add(kind) }));
  render(buttonGrid(adders), panels.add('Add', 'left', 'whole'));
  const outline = new Outline(panels.add('Scene', 'left'), editor);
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

function fileButtons(files: Files): unknown {
  const warning = html`<p class="warning">Not stored in this browser. Save it to keep it.</p>`;
  return html`${buttonGrid(files.buttons())}${files.autosave.hasFailed ? warning : nothing}`;
}

/** With none, the scene's own shows. */
function hintFor({ doc, selector }: Editor): string | undefined {
  if (selector.marquee.isOn) return 'Drag a rectangle to select. Switch it off to orbit.';
  return doc.sole && surpriseIn(doc.sole.entry);
}

/** Why a collider may not do what the visitor expects of it. */
function surpriseIn(entry: Entry): string | undefined {
  if (!entry.enabled) return 'It is disabled, so nothing touches or picks it.';
  if (entry.layers === 0) return 'It is on no layer, so nothing touches or picks it.';
  if (entry.static) return 'It is static, so it ignores other static colliders.';
  return kindOf(entry.type).remark;
}

function buttonGrid(buttons: Button[]): unknown {
  return html`<div class="button-grid">${buttons.map((one) => button(one))}</div>`;
}
