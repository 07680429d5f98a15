import type { Moddle } from '../../../domain/diagram/bpmn';
import { defineTexts } from '../../../lib/i18n/texts';
import { useStore } from '../../../lib/store';
import type { UnknownName } from '../api';
import { useSubject } from './context';

const t = defineTexts({
  unknown: ['does not exist', '不存在'],
  left: ['has left', '已离职'],
  quoted: ['“{id}” {problem}.', '“{id}”{problem}。'],
});

const problemOf = ({ hasLeft }: UnknownName) => t(hasLeft ? 'left' : 'unknown');

/** What the server has against the names of that kind in the selected element. */
export function useUnknownNames(kind: UnknownName['kind'] | undefined, of?: Moddle) {
  const { editor, element } = useSubject();
  const names = useStore(editor.findings).flatMap(({ name, elementId }) =>
    name && name.kind === kind && elementId === (of ?? element).id ? [name] : [],
  );
  return {
    problemOf: (id: string) => {
      const name = names.find((each) => each.id === id);
      return name && problemOf(name);
    },
    /** For a setting that is typed. */
    problemsIn: (text: string) => {
      const words = text.split(/[,'"]/).map((word) => word.trim());
      return names
        .filter(({ id }) => words.includes(id))
        .map((name) => t('quoted', { id: name.id, problem: problemOf(name) }))
        .join(' ');
    },
  };
}
