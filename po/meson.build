# The template is made by catalogue.py, which finds the sources itself.
programs += i18n.gettext(meson.project_name(), preset: 'glib')[0]
