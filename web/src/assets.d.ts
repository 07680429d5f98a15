declare module '*.css';

/** The address of the file. */
declare module '*.svg' {
  const address: string;
  export default address;
}

/** The text of the file. */
declare module '*.bpmn' {
  const text: string;
  export default text;
}
