import type { Controller, GUI, NumberController } from 'lil-gui';
import type { Entry } from '../colliders/entry.ts';
import type { Triple } from '../colliders/shape-kind.ts';
import { Problem } from '../scene-file/problem.ts';
import { rounded } from '../ui/format.ts';
import { UNREADABLE } from '../ui/number-field.ts';
import type { Editor } from './editor.ts';

/** The mask and layers have 32 bits. This many get a switch each; the rest are edited as a number. */
const SWITCHED_BITS = 8;

/** How one value is read from a collider, and what changing it changes. */
export interface Binding<Value> {
  read(entry: Entry): Value;
  write(value: Value, entry: Entry): Partial<Entry>;
}

export function property<Name extends keyof Entry>(name: Name): Binding<Entry[Name]> {
  return { read: (entry) => entry[name], write: (value) => ({ [name]: value }) };
}

/** lil-gui controls that edit the selected collider. */
export class Form {
  constructor(
    readonly gui: GUI,
    readonly editor: Editor,
  ) {}

  /**
   * Shows each value in the scene as it is typed. A bad one may be a good one half typed, so it is refused only when
   * the edit ends, and then the whole edit is dropped. Escape drops it too.
   */
  field<Value>(label: string, { read, write }: Binding<Value>, choices?: Record<string, Value>): Controller {
    const { doc } = this.editor;
    const { key: subject, entry: original } = doc.sole as NonNullable<typeof doc.sole>;
    const entry = () => (doc.sole?.key === subject ? doc.sole.entry : undefined);
    let refused: { value: Value; problem: Problem } | undefined;
    const target = {
      get value(): Value {
        return refused ? refused.value : read(entry() ?? original);
      },
      set value(value: Value) {
        const current = entry();
        refused = undefined;
        try {
          if (current) doc.preview(write(value, current));
        } catch (problem) {
          if (!(problem instanceof Problem)) throw problem;
          refused = { value, problem };
        }
      },
    };
    const controller = choices ? this.gui.add(target, 'value', choices) : this.gui.add(target, 'value');
    controller.domElement.addEventListener('keydown', ({ key, target }) => {
      if (key !== 'Escape') return;
      refused = undefined;
      doc.revert();
      (target as HTMLElement).blur();
    });
    controller.domElement.addEventListener(UNREADABLE, (event) => {
      event.preventDefault();
      refused = undefined;
      this.editor.refuse(new Problem((event as CustomEvent<string>).detail));
    });
    return controller.name(label).onFinishChange(() => {
      if (refused) this.editor.refuse(refused.problem);
      else doc.commit();
      refused = undefined;
      controller.updateDisplay();
    });
  }

  number(label: string, { read, write }: Binding<number>): NumberController {
    const binding: Binding<number> = { read, write: (value, entry) => write(rounded(value, 9), entry) };
    return this.field(label, binding) as NumberController;
  }

  vector(label: string, { read, write }: Binding<Triple>): void {
    const row = this.row(label, 'vector');
    for (const [axis, name] of ['x', 'y', 'z'].entries()) {
      row.number(`${label} ${name}`, {
        read: (entry) => read(entry)[axis],
        write: (value, entry) => write(read(entry).map((old, i) => (i === axis ? value : old)) as Triple, entry),
      });
    }
  }

  bits(label: string, { read, write }: Binding<number>): void {
    const row = this.row(label, 'bits');
    for (let bit = 0; bit < SWITCHED_BITS; bit++) {
      row.field<boolean>(`${label} ${bit + 1}`, {
        read: (entry) => (read(entry) & (1 << bit)) !== 0,
        write: (isOn, entry) => write(((read(entry) & ~(1 << bit)) | (Number(isOn) << bit)) >>> 0, entry),
      });
    }
  }

  /** All 32 bits, in hexadecimal. */
  hex(label: string, { read, write }: Binding<number>): void {
    const parse = (text: string) => (/^(0x)?[\da-f]{1,8}$/i.test(text.trim()) ? Number.parseInt(text, 16) : undefined);
    let typed = '';
    this.field<string>(label, {
      // lil-gui writes this back into the field at every key.
      read: (entry) => (parse(typed) === read(entry) ? typed : `0x${read(entry).toString(16)}`),
      write: (text, entry) => {
        const bits = parse(text);
        if (bits === undefined) throw new Problem('it must be 1 to 8 hexadecimal digits, such as 0xff');
        typed = text;
        return write(bits, entry);
      },
    });
  }

  /** Controls side by side under one name. */
  row(label: string, className: string): Form {
    const folder = this.gui.addFolder(label);
    folder.$title.replaceWith(
      Object.assign(document.createElement('span'), { className: 'row-name', textContent: label }),
    );
    folder.domElement.classList.add('row', className);
    return new Form(folder, this.editor);
  }
}
