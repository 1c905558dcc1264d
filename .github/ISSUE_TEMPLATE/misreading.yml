name: A misread picture
description: Patchlens read a clue, the board or your marks wrongly.
title: "Misreading: "
body:
  - type: markdown
    attributes:
      value: |
        Open the picture in Patchlens, correct what it misread, and press **Save this misreading**. That saves one zip
        file and sends nothing. It holds the picture and its label: the right clues, what was read, and your corrections.

        **Issues are public.** Open the zip and look at the picture first. If it shows a name, a face, a message or
        anything else that is private, crop the picture, open it in Patchlens again, and save that.
  - type: textarea
    id: file
    attributes:
      label: The saved file
      description: Drop the zip file here. If no board was found, there is none to save, so drop the picture itself.
    validations:
      required: true
  - type: input
    id: source
    attributes:
      label: Where is the puzzle from?
      placeholder: An app, a site or a book
  - type: textarea
    id: remarks
    attributes:
      label: Anything else?
      description: For example, whether Patchlens said that it was unsure, and on which phone or browser it ran.
  - type: checkboxes
    id: privacy
    attributes:
      label: Privacy
      options:
        - label: I have looked at the picture, and it shows nothing private.
          required: true
