import type { Finding } from '../api';
import './controls.css';

/** How a control is broken. It may lie in a button, and so is no list. */
export function Story({ story }: Pick<Finding, 'story'>) {
  return (
    <>
      {story?.map(({ text }, index) => (
        <small key={index} class="story-line">
          {index + 1}. {text}
        </small>
      ))}
    </>
  );
}
