// What the toolbar's buttons and the keys do.

import { html, type TemplateResult } from 'lit-html';
import {
  Copy,
  Focus,
  GitCommitVertical,
  Grid2x2,
  LassoSelect,
  Move,
  Redo2,
  RotateCw,
  Ruler,
  Scaling,
  SquareDashedMousePointer,
  Trash2,
  Undo2,
} from 'lucide';
import { nudgeShortcuts } from '../stage/keys.ts';
import { type Button, buttonGroup, playButton } from '../ui/parts.ts';
import { buttonShortcuts, type Shortcut, shortcut } from '../ui/shortcuts.ts';
import type { Editor } from './editor.ts';

const MODES = [
  { mode: 'translate', label: 'Move', icon: Move, keys: ['W'] },
  { mode: 'rotate', label: 'Turn', icon: RotateCw, keys: ['E'] },
  { mode: 'scale', label: 'Scale', icon: Scaling, keys: ['R'] },
] as const;

const TOOLS = [
  { tool: 'rectangle', label: 'Select by rectangle', icon: SquareDashedMousePointer, keys: ['B'] },
  { tool: 'lasso', label: 'Select by lasso', icon: LassoSelect, keys: ['L'] },
  { tool: 'measure', label: 'Measure', icon: Ruler, keys: ['T'] },
] as const;

function groups(editor: Editor): Record<string, Button[]> {
  const { doc, selector } = editor;
  const isDisabled = doc.state.selected.size === 0;
  const isPressed = editor.stage.rig.projection === 'orthographic';
  return {
    Gizmo: MODES.map(({ mode, ...rest }) => ({
      ...rest,
      isPressed: mode === editor.mode,
      run: () => Object.assign(editor, { mode }),
    })),
    Tools: TOOLS.map(({ tool, ...rest }) => ({
      ...rest,
      isPressed: tool === selector.tool,
      run: () => selector.toggle(tool),
    })),
    Edit: [
      { label: 'Undo', icon: Undo2, keys: ['$mod+Z'], isDisabled: !doc.canUndo, run: () => doc.undo() },
      {
        label: 'Redo',
        icon: Redo2,
        keys: ['$mod+Shift+Z', '$mod+Y'],
        isDisabled: !doc.canRedo,
        run: () => doc.redo(),
      },
      { label: 'Duplicate', icon: Copy, keys: ['$mod+D'], isDisabled, run: () => editor.duplicate() },
      {
        label: 'Delete',
        icon: Trash2,
        keys: ['Delete', 'Backspace'],
        isDisabled,
        run: () => doc.removeSelected(),
      },
    ],
    View: [
      { label: 'Bring into view', icon: Focus, keys: ['F'], run: () => editor.frame() },
      { label: 'Orthographic', icon: Grid2x2, keys: ['O'], isPressed, run: () => editor.switchProjection() },
      {
        label: 'Contacts',
        icon: GitCommitVertical,
        keys: ['C'],
        isPressed: editor.showsContacts,
        run: () => editor.switchContacts(),
      },
      playButton(editor),
    ],
  };
}

export function toolbar(editor: Editor): TemplateResult {
  return html`${Object.entries(groups(editor)).map(([name, buttons]) => buttonGroup(name, buttons, 'icon-only'))}`;
}

export function editorShortcuts(editor: Editor, fileButtons: Button[]): Shortcut[] {
  const buttons = [...Object.values(groups(editor)).flat(), ...fileButtons];
  // The gizmo goes on from where the drag began, whatever is done to the collider meanwhile.
  const unlessDragging =
    <Arguments extends unknown[]>(run: (...args: Arguments) => void) =>
    (...args: Arguments) =>
      editor.isDragging || run(...args);
  return [
    ...buttonShortcuts(buttons.map((one) => ({ ...one, run: unlessDragging(one.run) }))),
    { label: 'Select by rectangle, once', shown: 'Shift + drag', keys: {} },
    { label: 'Select one more, or one fewer', shown: 'Shift + click', keys: {} },
    shortcut(
      'Select all',
      ['$mod+A'],
      unlessDragging(() => editor.doc.select(editor.doc.state.entries.keys())),
    ),
    shortcut('Deselect, or cancel a drag', ['Escape'], () => editor.cancel()),
    ...nudgeShortcuts(
      editor.stage.rig,
      'the selection',
      unlessDragging((step) => editor.nudge(step)),
    ),
  ];
}
