import 'bpmn-js/dist/assets/bpmn-font/css/bpmn-codes.css';
import BpmnModeler from 'bpmn-js/lib/Modeler';
import { DRAWING_OPTIONS } from '../../../domain/diagram/drawing';
import { BACKFLOW_DESCRIPTOR } from '../../../modeling/descriptor';
import { Editor, type Modeler } from '../../../modeling/editor';
import './icon-font.css';
import { registerAddMenus } from './addMenus';
import { addBehaviours } from './behaviours';
import { narrowMenus } from './menus';
import { addCanvasKeys } from './shortcuts';
import { makeRoomForNames, registerPlacing } from './tidying';
import { translate } from './translate';

export function createEditor(container: HTMLElement): Editor {
  const modeler = new BpmnModeler({
    ...DRAWING_OPTIONS,
    container,
    moddleExtensions: { bf: BACKFLOW_DESCRIPTOR },
    // With no provider bpmn-js shows no palette. Ours has names, and lies beside the canvas.
    additionalModules: [
      ...DRAWING_OPTIONS.additionalModules,
      { translate: ['value', translate], paletteProvider: ['value', null] },
    ],
  }) as unknown as Modeler;
  const editor = new Editor(modeler);
  narrowMenus(editor);
  registerAddMenus(editor);
  addCanvasKeys(editor, container);
  addBehaviours(editor);
  registerPlacing(editor);
  makeRoomForNames(editor);
  return editor;
}
